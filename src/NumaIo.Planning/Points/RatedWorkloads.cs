using System.Numerics;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;

namespace NumaIo.Planning.Points;

/// <summary>Makes a workload for each rating that a campaign's own workloads would leave unjudged.</summary>
/// <param name="threads">The most threads for each drive, in place of what fits the machine.</param>
public sealed class RatedWorkloads(
    Campaign campaign,
    Machine machine,
    IReadOnlyList<Target> targets,
    int? threads = null
)
{
    // What one thread can be trusted to issue on a slow server.
    private const double IopsPerThread = 125_000;
    private const int LeastDepthPerThread = 8;
    private const int MostBytesInFlight = 16 << 20;

    // So that a drive that misses its rated pace gets a verdict on its tail too.
    private const double Spare = 1.5;
    private const int MostSeconds = 4 * 3600;

    /// <summary>The workloads that a folder began with. A resume keeps them, even if the BIOS has changed the count of cores since.</summary>
    public static IReadOnlyList<Workload> KeptBy(Campaign held, Campaign asked)
    {
        var rated = Unmeasured(asked, asked.Validation!.Specs).SelectMany(rating => rating.Among(held)).ToHashSet();
        return [.. held.Workloads.Where(rated.Contains).Except(asked.Workloads)];
    }

    /// <summary>In the order of the ratings. A spec that no target takes adds nothing.</summary>
    /// <param name="lengthen">Whether a run may be made longer than the campaign's, for a percentile.</param>
    public IReadOnlyList<Workload> Make(bool lengthen)
    {
        var taken = targets.Select(campaign.Validation!.SpecOf).ToHashSet();
        var ratings = Unmeasured(campaign, campaign.Validation.Specs.Where(taken.Contains)).ToList();
        var loads = ratings.Select(Load).Distinct().ToList();

        // A rating without a depth is judged on the deepest load, which another rating may have given.
        return
        [
            .. loads
                .Select(load => (Load: load, Ratings: ratings.FindAll(rating => rating.Among(loads).Contains(load))))
                .Where(one => one.Ratings.Count > 0)
                .Select(one => Threaded(lengthen ? Lengthened(one.Load, one.Ratings) : one.Load, one.Ratings)),
        ];
    }

    private static IEnumerable<Rating> Unmeasured(Campaign campaign, IEnumerable<DriveSpec> specs) =>
        specs
            .SelectMany(spec => spec.Ratings)
            .Where(rating => rating.Among(campaign).All(workload => rating.IsPacedOtherwise(campaign, workload)));

    // With its whole depth on one thread.
    private static Workload Load(Rating rating)
    {
        var values = new WorkloadValues(
            rating.Pattern,
            rating.BlockSize,
            rating.WritePercent,
            Threads: 1,
            rating.TotalQueueDepth ?? DeepEnough(rating)
        )
        {
            Rate = rating.Rate,
            Span = rating.Span,
        };
        return Workload.From(values.DefaultName(), values);
    }

    // The depths of four-corners, and less for large blocks.
    private static int DeepEnough(Rating rating)
    {
        var usual = rating switch
        {
            { Pattern: AccessPattern.Sequential } => 128,
            { WritePercent: 0 } => 512,
            _ => 256,
        };
        return Math.Clamp(
            1 << BitOperations.Log2((uint)(MostBytesInFlight / rating.BlockSize)),
            LeastDepthPerThread,
            usual
        );
    }

    private Workload Threaded(Workload load, List<Rating> ratings)
    {
        var depth = load.QueueDepth;
        var usual = load.Pattern == AccessPattern.Sequential ? 2 : 16;
        var wanted = Math.Min(Math.Min(usual, depth / LeastDepthPerThread), Cores(shared: true));

        // Too few threads would leave even a drive that runs alone short of its rating.
        var iops = load.RateIops ?? ratings.Max(rating => ShortRunChecks.RatedIops(rating, load)) ?? 0;
        var needed = (int)
            BitOperations.RoundUpToPowerOf2((uint)Math.Min(Math.Ceiling(iops / IopsPerThread), Workload.MostThreads));
        var most = threads ?? Math.Max(wanted, Math.Min(needed, Cores(shared: !campaign.Oversubscribe)));
        var count = Enumerable.Range(1, Math.Max(1, most)).Last(divisor => depth % divisor == 0);
        return load with { Threads = count, QueueDepth = depth / count };
    }

    /// <summary>The cores of a drive's package, for the drive that has the fewest.</summary>
    /// <param name="shared">Whether they are divided among the package's drives.</param>
    private int Cores(bool shared)
    {
        var map = new NodeMap(machine, profile: null);
        int Of(int? package, int drives) =>
            map.Cpus.Where(cpu => package is null || cpu.Package == package).DistinctBy(cpu => cpu.Core).Count()
            / (shared ? drives : 1);

        return targets
            .GroupBy(target => map.PackageOf(map.HomeOf(target)))
            .Select(drives => Of(drives.Key, drives.Count()))
            .Append(Of(package: null, targets.Count))
            .Min();
    }

    private Workload Lengthened(Workload workload, List<Rating> ratings)
    {
        var needed = Spare * ShortRunChecks.SecondsNeeded(campaign.Validation!, workload, ratings) ?? 0;
        var seconds = (int)Math.Ceiling(Math.Min(needed, MostSeconds));
        var shortest = campaign.EarlyStop?.MinSeconds ?? campaign.DurationSeconds;
        return seconds > shortest
            ? workload with
            {
                DurationSeconds = Math.Max(seconds, campaign.DurationSeconds),
            }
            : workload;
    }
}
