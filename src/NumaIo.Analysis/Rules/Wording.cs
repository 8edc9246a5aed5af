using NumaIo.Analysis.Figures;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

/// <summary>What lets one finding stand for many points and stay short.</summary>
internal static class Wording
{
    /// <summary>Files on one device only show that the pipeline works, so a doubt about their figures is no warning.</summary>
    public static Severity WarningLevel(this IEnumerable<PointSummary> points) =>
        points.All(point => point.SharesOneDevice) ? Severity.Info : Severity.Warning;

    public static Severity WarningLevel(this IEnumerable<DriveAtPoint> drives) =>
        drives.Select(drive => drive.Point).WarningLevel();

    public static Finding About(this Finding finding, IReadOnlyCollection<DriveAtPoint> drives) =>
        finding with
        {
            Points = [.. drives.Select(drive => drive.Point.Point.Id).Distinct()],
            Drives = [.. drives.Select(drive => drive.Key).Distinct()],
            Pairs = drives.Select(drive => (drive.Point.Point.Id, drive.Key)).ToHashSet(),
        };

    public static Finding About(this Finding finding, IReadOnlyCollection<PointSummary> points) =>
        finding with
        {
            Points = [.. points.Select(point => point.Point.Id).Distinct()],
            Drives = [.. points.SelectMany(point => point.Drives).Select(drive => drive.Target.Key).Distinct()],
            Pairs = points
                .SelectMany(point => point.Drives.Select(drive => (point.Point.Id, drive.Target.Key)))
                .ToHashSet(),
        };

    /// <summary>Those at the headline's point, or else all. A finding quotes one of them, so that it reads on from the headline.</summary>
    public static List<T> Quotable<T>(this CampaignFigures analysis, IEnumerable<T> all, Func<T, PointSummary> pointOf)
    {
        var candidates = all.ToList();
        return candidates.FindAll(one => ReferenceEquals(pointOf(one), analysis.Lead)) is [_, ..] atLead
            ? atLead
            : candidates;
    }

    public static List<DriveAtPoint> Quotable(this CampaignFigures analysis, IEnumerable<DriveAtPoint> drives) =>
        analysis.Quotable(drives, drive => drive.Point);

    public static string Keys(IEnumerable<DriveAtPoint> drives) => Display.Names(drives.Select(drive => drive.Key));

    /// <summary>"4 drives (nps2)": the count, and whatever else tells this point from the campaign's others.</summary>
    public static string Name(this CampaignFigures analysis, PointSummary point) =>
        Display.Count(
            point.DriveCount,
            point.Drives.All(drive => drive.Target.Kind == TargetKind.Raw) ? "drive" : "file"
        ) + analysis.SetUp(point);

    /// <summary>Empty, or a space and a bracket.</summary>
    public static string SetUp(this CampaignFigures analysis, PointSummary point)
    {
        Func<Point, string?>[] traits =
        [
            one => one.NumaProfile,
            one => one.Workload.Name,
            .. WorkloadKey.All.Select<WorkloadKey, Func<Point, string?>>(key => one => key.Label(one.Workload.Known)),
            one =>
                one switch
                {
                    { FromNode: { } node } => $"from node {node}",
                    { Placement: Placement.Unknown } => "unknown placement",
                    _ => one.Placement.Word(),
                },
        ];
        var telling = traits
            .Where(trait => analysis.Points.Any(other => trait(other.Point) != trait(point.Point)))
            .Select(trait => trait(point.Point))
            .OfType<string>()
            .Concat(SweptStreams(analysis, point.Point.Workload))
            .ToList();
        return telling.Count == 0 ? "" : $" ({string.Join(", ", telling)})";
    }

    private static IEnumerable<string> SweptStreams(CampaignFigures analysis, Workload workload) =>
        from stream in workload.Streams?.AsEnumerable() ?? []
        where
            analysis.Points.Any(other =>
                other.Point.Workload.Name == workload.Name && other.Point.Workload.Streams?.Contains(stream) == false
            )
        select $"{stream.Name} [{stream.Describe()}]";

    /// <summary>Null for one point.</summary>
    public static string? Extent(this CampaignFigures analysis, IEnumerable<PointSummary> points) =>
        points.DistinctBy(point => point.Point.Id).Count() switch
        {
            < 2 => null,
            var count when count == analysis.Points.Count => "Seen at every point.",
            var count => $"Seen at {count} of {analysis.Points.Count} points.",
        };

    public static string? Extent(this CampaignFigures analysis, IEnumerable<DriveAtPoint> drives) =>
        analysis.Extent(drives.Select(drive => drive.Point));

    public static string Share(double? fraction) => Display.Percent(fraction * 100);
}
