using NumaIo.Model.Points;
using NumaIo.Model.Results;

namespace NumaIo.Analysis.Figures;

/// <summary>The figures of a results folder, before anything is concluded from them.</summary>
public record CampaignFigures
{
    public CampaignFigures(CampaignRecord record)
    {
        var traced = record.RunsFor(RunPurpose.Trace).Where(run => run.Counts).ToLookup(run => run.Point.Id);
        PointSummary Summarise(IReadOnlyList<RunStep> runs)
        {
            var whole = WholeSoaks.Join([.. runs.Select(run => run.WithPauses(record.Campaign))]);
            return Steadiness.Apply(PointSummariser.Summarise(whole, record.BootOf(runs[^1])?.Machine));
        }

        var measured = record
            .Runs.Select(run => run with { IdleKernelCpus = IdleKernelCpus(record.BootOf(run)) })
            .GroupBy(run => run.Point.Id)
            .Select(runs => StreamFigures.Summarise([.. runs], Summarise))
            .Select(point =>
                point with
                {
                    KernelTime = traced[point.Point.Id].TakeLast(1).Select(KernelTime.Of).FirstOrDefault(),
                }
            );
        Record = record;
        Points = DeviceSharing.Apply(ScalingEfficiency.Apply(SharedOptions.Apply([.. measured])));
        Lead = LeadOf(Points);
        Sweeps =
        [
            .. Points
                .Where(point => point.Point.Kind == PointKind.Sweep)
                .GroupBy(point => (point.Point.NumaProfile, point.Point.Workload, point.Point.Placement))
                .Select(line => new Sweep(
                    line.Key.NumaProfile,
                    line.Key.Workload,
                    line.Key.Placement,
                    [.. line.OrderBy(point => point.DriveCount)]
                )),
        ];
    }

    public CampaignRecord Record { get; init; }

    /// <summary>Every point with a run, in the order first measured.</summary>
    public IReadOnlyList<PointSummary> Points { get; init; }

    public IReadOnlyList<Sweep> Sweeps { get; }

    /// <summary>True when every sweep is of files on one device.</summary>
    public bool SharesOneDevice => Points.Count > 0 && Points.All(point => point.SharesOneDevice);

    /// <summary>The point that the headline quotes. Null when no run counts.</summary>
    public PointSummary? Lead { get; }

    /// <summary>Of one workload. Imported series that differ only in their engine's options have names of their own, in no order that matters.</summary>
    internal static bool AreRivals(PointSummary one, PointSummary other)
    {
        var (first, second) = (one.Point.Workload, other.Point.Workload);
        return first.Name == second.Name
            || (first.Known != second.Known && first.Known.WithoutOptions() == second.Known.WithoutOptions());
    }

    // User time shows a program at work, whose kernel time may not have lasted.
    private static double? IdleKernelCpus(Boot? boot) =>
        boot is { Facts: { } facts }
        && !BackgroundLoad.IsHeavy(facts.BackgroundCpus - facts.IdleKernelCpus, boot.Machine.Cpus.Count)
            ? facts.IdleKernelCpus
            : null;

    // Of the first workload, the most drives, and of those the most IOPS, unpaced if any is. Files on one device come last.
    private static PointSummary? LeadOf(IEnumerable<PointSummary> points)
    {
        var measured = points
            .Where(point => point.Iops is not null)
            .OrderBy(point => (point.SharesOneDevice, point.Point.Kind))
            .ToList();
        return measured
            .Where(point => point.SharesOneDevice == measured[0].SharesOneDevice)
            .Where(point => point.Point.Kind == measured[0].Point.Kind && AreRivals(point, measured[0]))
            .MaxBy(point => (point.DriveCount, point.Point.Workload.Rate is null, point.Iops!.Mean));
    }
}
