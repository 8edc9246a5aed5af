using NumaIo.Analysis.Figures;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Points;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

public static class RemotePlacementRule
{
    public const string Id = "remote-placement";

    internal static IEnumerable<Finding> Check(CampaignFigures analysis) =>
        DriveAtPoint
            .All(analysis)
            .Where(drive => drive.IsRemote && drive.Point.Point.Kind != PointKind.EachNode)
            .GroupBy(drive => drive.Point.Point.Placement)
            .Select(drives =>
                drives.Key == Placement.Local
                    ? Spilled(analysis, [.. drives])
                    : Control(analysis, drives.Key, [.. drives])
            );

    private static Finding Spilled(CampaignFigures analysis, List<DriveAtPoint> drives)
    {
        var point = analysis.Quotable(drives)[0].Point;
        var remote = drives.FindAll(drive => ReferenceEquals(drive.Point, point));
        var local = DriveAtPoint.Of(point).Where(drive => !drive.IsRemote && drive.Model.Equals(remote[0].Model));
        var iops = Suspicion.Of(
            LimitKind.RemotePlacement,
            remote,
            remote.Average(drive => drive.Iops),
            local.Average(drive => (double?)drive.Iops)
        );
        return new Finding(
            Id,
            drives.WarningLevel(),
            $"{Wording.Keys(drives)} had threads off the drive's own node, {Reach(drives)}{analysis.SetUp(point)}.",
            "That node had too few free cores, and remote I/O is likely slower.",
            "Use fewer threads for each drive, or spread the drives over more nodes."
        )
        {
            Detail = analysis.Extent(drives),
            Suspicion = iops with { MostGain = iops.Reference / iops.Value ?? 1 },
        }.About(drives);
    }

    private static Finding Control(CampaignFigures analysis, Placement placement, List<DriveAtPoint> drives)
    {
        var top = drives.MaxBy(drive => drive.Point.DriveCount)!.Point;
        var local = analysis.Points.FirstOrDefault(point =>
            point.Point.Placement == Placement.Local
            && (point.Point.NumaProfile, point.Point.Workload) == (top.Point.NumaProfile, top.Point.Workload)
            && point
                .Drives.Select(drive => drive.Target.Key)
                .SequenceEqual(top.Drives.Select(drive => drive.Target.Key))
        );
        var cost =
            local?.Iops?.Mean > 0
                ? $"With {analysis.Name(top)} that gave {Wording.Share(top.Iops?.Mean / local.Iops.Mean)} of the IOPS of local placement."
                : null;
        return new Finding(
            Id,
            Severity.Info,
            $"As the campaign asked, {placement.Word()} placement ran {Wording.Keys(drives)} off the drive's own node, {Reach(drives)}.",
            Advice: "Read those points as a control, not as the drives' speed."
        )
        {
            Detail = cost,
        }.About(drives);
    }

    private static string Reach(List<DriveAtPoint> drives) =>
        drives.Exists(drive => drive.Summary.Placed.Locality == Locality.OtherPackage)
            ? "as far as another package"
            : "within its package";
}
