using NumaIo.Analysis.Figures;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Points;

namespace NumaIo.Analysis.Comparing;

/// <summary>Pairs the points of two folders: one drive with itself, the rest by id, and then by what they measure, where that leaves no choice.</summary>
internal sealed class PointMatching
{
    private readonly Dictionary<string, string> _baseDrives;
    private readonly Dictionary<string, string> _newDrives;
    private readonly HashSet<WorkloadValues> _toldApartByOptions;

    public PointMatching(CampaignAnalysis before, CampaignAnalysis after)
    {
        (OnlyBase, OnlyNew) = ([.. before.Points], [.. after.Points]);
        (_baseDrives, _newDrives) = (Labels(before, after), Labels(after, before));
        _toldApartByOptions = [.. ToldApartByOptions(before), .. ToldApartByOptions(after)];
        AcrossProfiles = Profiles(before) is [var one] && Profiles(after) is [var other] && one != other;
        var byId = after.Points.ToLookup(point => point.Point.Id);
        IEnumerable<PointSummary> SameId(PointSummary point) =>
            byId[point.Point.Id]
                .Where(twin =>
                    twin.Point.Workload.Known == point.Point.Workload.Known
                    && OnlyNew.Exists(free => ReferenceEquals(free, twin))
                );

        // Which drive is x1 and which are solo points depends only on their order.
        Pair(point => SameId(point).Where(twin => SameDrive(point.Point, twin.Point)));
        PairAlike((one, other) => one.Kind == other.Kind && SameDrive(one, other));
        PairAlike(SameDrive);
        Pair(SameId);
        PairAlike((one, other) => one.Kind == other.Kind && (one.Kind == PointKind.Sweep || SamePlace(one, other)));
        PairAlike(SamePlace);
        var order = before.Points.Select(point => point.Point.Id).ToList();
        Pairs = [.. Pairs.OrderBy(pair => order.IndexOf(pair.Base.Point.Id))];
    }

    public List<(PointSummary Base, PointSummary New)> Pairs { get; } = [];

    public List<PointSummary> OnlyBase { get; }

    public List<PointSummary> OnlyNew { get; }

    /// <summary>True when each folder has one NUMA profile and they differ, as with two servers. Profiles then play no part in matching.</summary>
    public bool AcrossProfiles { get; }

    public static List<string?> Profiles(CampaignAnalysis analysis) =>
        [
            .. analysis
                .Points.Select(point => point.Point.NumaProfile)
                .Concat(Scores.Of(analysis.Record).Select(score => score.NumaProfile))
                .Distinct(),
        ];

    private static bool SameDrive(Point one, Point other) =>
        (one.Drives, other.Drives) is ([var drive], [var twin]) && drive.Target.Key == twin.Target.Key;

    private bool SamePlace(Point one, Point other) =>
        (one.Drives, other.Drives) is ([var drive], [var twin])
        && _baseDrives[drive.Target.Key] == _newDrives[twin.Target.Key];

    private void PairAlike(Func<Point, Point, bool> drivesFit)
    {
        foreach (var (anyName, anyPlacement) in new[] { (false, false), (true, false), (false, true), (true, true) })
        {
            Pair(point =>
                OnlyNew.Where(twin =>
                    drivesFit(point.Point, twin.Point)
                    && Alike(point.Point, twin.Point)
                    && (anyName || twin.Point.Workload.Name == point.Point.Workload.Name)
                    && (anyPlacement || twin.Point.Placement == point.Point.Placement)
                )
            );
        }
    }

    private void Pair(Func<PointSummary, IEnumerable<PointSummary>> candidates)
    {
        var wishes = OnlyBase.Select(point => (Base: point, Twins: candidates(point).ToList())).ToList();
        var wanted = wishes.SelectMany(wish => wish.Twins).ToLookup(twin => twin.Point.Id);
        var pairs = wishes
            .Where(wish => wish.Twins is [var twin] && wanted[twin.Point.Id].Count() == 1)
            .Select(wish => (wish.Base, New: wish.Twins[0]))
            .ToList();
        Pairs.AddRange(pairs);
        var (paired, taken) = (
            pairs.Select(pair => pair.Base.Point.Id).ToHashSet(),
            pairs.Select(pair => pair.New.Point.Id).ToHashSet()
        );
        OnlyBase.RemoveAll(point => paired.Contains(point.Point.Id));
        OnlyNew.RemoveAll(point => taken.Contains(point.Point.Id));
    }

    private bool Alike(Point one, Point other) =>
        (one.FromNode, one.Drives.Count) == (other.FromNode, other.Drives.Count)
        && (AcrossProfiles || one.NumaProfile == other.NumaProfile)
        && SameLoad(one.Workload.Known, other.Workload.Known)
        && (
            one.Placement == other.Placement
            || (one.Placement, other.Placement)
                is
                    (Placement.Unknown, not Placement.Unpinned)
                    or
                    (not Placement.Unpinned, Placement.Unknown)
        );

    // Options that tell no two series of either folder apart are a difference of set-up, which the comparison lists.
    private bool SameLoad(WorkloadValues one, WorkloadValues other) =>
        one == other
        || SameKeys(one, other)
        || (one.WithoutOptions() == other.WithoutOptions() && !_toldApartByOptions.Contains(one.WithoutOptions()));

    // A report gives a rate in its engine's unit, and a span or rate as options too. Its other options are a difference of set-up.
    private static bool SameKeys(WorkloadValues one, WorkloadValues other)
    {
        static double? Iops(WorkloadValues values) => values.Rate?.IopsAt(values.BlockSize ?? 1);
        static WorkloadValues Rest(WorkloadValues values) =>
            values with
            {
                Rate = null,
                Traits = new([
                    .. values
                        .Traits.WithOptions([])
                        .All.Where(trait => trait.Kind != TraitKind.RateLimit || values.Rate is null),
                ]),
            };

        var bothImported = one.Traits.All.Count > 0 && other.Traits.All.Count > 0;
        return (one.Span is not null || one.Rate is not null)
            && !bothImported
            && Rate.AreAlike(Iops(one), Iops(other))
            && Rest(one) == Rest(other);
    }

    private static IEnumerable<WorkloadValues> ToldApartByOptions(CampaignAnalysis analysis) =>
        analysis
            .Points.Select(point => point.Point.Workload.Known)
            .Distinct()
            .GroupBy(values => values.WithoutOptions())
            .Where(alike => alike.Count() > 1)
            .Select(alike => alike.Key);

    // A drive that only one folder has stands for the drive that has the same place among the other folder's own.
    private static Dictionary<string, string> Labels(CampaignAnalysis analysis, CampaignAnalysis other)
    {
        static List<string> Keys(CampaignAnalysis side) =>
            [.. side.Points.SelectMany(point => point.Drives).Select(drive => drive.Target.Key).Distinct()];
        var own = Keys(analysis).Except(Keys(other)).ToList();
        return Keys(analysis)
            .ToDictionary(key => key, key => own.IndexOf(key) is >= 0 and var place ? $"place {place}" : $"key {key}");
    }
}
