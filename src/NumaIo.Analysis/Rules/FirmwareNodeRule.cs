using NumaIo.Analysis.Figures;
using NumaIo.Model.Points;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

/// <summary>Whether the node that firmware reports for a drive is the one that drives it fastest.</summary>
public static class FirmwareNodeRule
{
    public const string Id = "firmware-node";

    private const double Faster = 1.1;

    internal static IEnumerable<Finding> Check(CampaignFigures analysis)
    {
        var rows = DriveAtPoint
            .All(analysis)
            .Where(drive => drive.Point.Point.Kind == PointKind.EachNode)
            .GroupBy(drive => (drive.Line, drive.Key))
            .Where(row => row.Count() > 1 && !row.Any(drive => drive.Point.IsSkewed))
            .Select(row => new Row(
                row.FirstOrDefault(drive => drive.Point.Point.FromNode == drive.Node),
                row.MaxBy(drive => drive.Iops)!,
                row.MinBy(drive => drive.Iops)!
            ))
            .ToList();

        var wrong = rows.FindAll(row => row.Own is not null && Beats(row.Best, row.Own));
        if (wrong.MaxBy(row => row.Best.Iops / row.Own!.Iops) is { } worst)
        {
            yield return new Finding(
                Id,
                wrong.Select(row => row.Best).WarningLevel(),
                $"The node that firmware reports is not the fastest for {Wording.Keys(wrong.Select(row => row.Best))}.",
                "Firmware likely names the wrong node for the slot, or that node's CPUs were busy.",
                "Update the BIOS, or correct the drive's node in a machine file and run with --machine."
            )
            {
                Detail =
                    $"{worst.Best.Key} gave {Display.Brief(worst.Own!.Iops)} IOPS from its node {worst.Own.Node}, and {Display.Brief(worst.Best.Iops)}{analysis.SetUp(worst.Best.Point)}.",
            }.About([.. wrong.SelectMany(row => new[] { row.Own!, row.Best })]);
        }

        var right = rows.FindAll(row => row.Own?.Iops > 0 && !wrong.Exists(other => other.Best.Key == row.Best.Key));
        if (right.Count > 0)
        {
            yield return new Finding(
                Id,
                Severity.Info,
                $"No node is clearly faster than the one that firmware reports for {Wording.Keys(right.Select(row => row.Best))}."
            )
            {
                Detail =
                    $"The slowest node gave {Wording.Share(right.Min(row => row.Worst.Iops / row.Own!.Iops))} of its IOPS.",
            }.About(right.ConvertAll(row => row.Own!));
        }

        var homeless = rows.FindAll(row => row.Best.Node is null && Beats(row.Best, row.Worst))
            .ConvertAll(row => row.Best);
        if (homeless.Count > 0)
        {
            yield return new Finding(
                Id,
                Severity.Info,
                $"Where firmware reports no node, the fastest was {Display.Names(homeless.Select(drive => $"node {drive.Point.Point.FromNode} for {drive.Key}"))}.",
                Advice: "Put that node in a machine file and run with --machine."
            ).About(homeless);
        }
    }

    private static bool Beats(DriveAtPoint one, DriveAtPoint other) =>
        one.Iops > Faster * other.Iops && one.Summary.Iops!.Samples.Min() > other.Summary.Iops!.Samples.Max();

    private sealed record Row(DriveAtPoint? Own, DriveAtPoint Best, DriveAtPoint Worst);
}
