using NumaIo.Analysis.Figures;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

public static class SharedBottleneckRule
{
    public const string Id = "shared-bottleneck";

    private const string FurtherUp = "further up: the storage stack, memory, or the link between sockets";

    internal static IEnumerable<Finding> Check(CampaignFigures analysis) =>
        DriveAtPoint
            .Comparable(analysis)
            .Select(Flattening.Together)
            .Where(line => line.Count > 0)
            .GroupBy(SharedPart)
            .Select(lines => Describe(analysis, lines.Key, [.. lines.SelectMany(line => line)]));

    /// <summary>The narrowest part that gives every flattened drive a fellow, at every point. Null when none does.</summary>
    private static string? SharedPart(List<Flattening> line) =>
        Flattening
            .Parts.Where(part =>
                line.GroupBy(one => (one.Drive.Point.Point.Id, Part: part.Of(one.Drive)))
                    .All(fellows => fellows.Key.Part is not null && fellows.Count() > 1)
            )
            .Select(part => part.Name)
            .FirstOrDefault();

    private static string? Unknown(List<DriveAtPoint> drives) =>
        (
            drives.Exists(drive => (drive.Drive?.Pcie?.UpstreamPort ?? drive.Drive?.Pcie?.Root) is null),
            drives.Exists(drive => drive.Node is null)
        ) switch
        {
            (true, true) => "ports and nodes",
            (true, false) => "ports",
            (false, true) => "nodes",
            _ => null,
        };

    private static Finding Describe(CampaignFigures analysis, string? part, List<Flattening> flattened)
    {
        var worst = flattened
            .GroupBy(one => one.Drive.Point.Point.Id)
            .MaxBy(point => point.Sum(one => one.Reference - one.Drive.Iops))!
            .ToList();
        var drives = flattened.ConvertAll(one => one.Drive);
        var nodes = worst.Select(one => one.Drive.Node).OfType<int>().Distinct().ToList();
        var proven = worst.Exists(one => one.Proven);
        var iops = new Suspicion(
            LimitKind.SharedPart,
            worst[0].Drive.Point,
            worst.Average(one => one.Drive.Iops),
            worst.Average(one => one.Reference)
        );
        var (cause, advice) = Explain(part, Unknown(drives), nodes, iops.Point);
        return new Finding(
            Id,
            Severity.Warning,
            $"With {analysis.Name(iops.Point)}, {Wording.Keys(worst.Select(one => one.Drive))} flattened together while their CPUs had room: "
                + $"{Display.Brief(iops.Value)} IOPS each, against {Display.Brief(iops.Reference)} "
                + (proven ? "among fewer drives." : "for other drives of their kind."),
            cause,
            advice + (proven ? "" : " Set \"solo\": true to rule out that they are as slow alone.")
        )
        {
            Detail = analysis.Extent(drives),
            Suspicion = iops,
        }.About(drives);
    }

    private static (string Cause, string Advice) Explain(
        string? part,
        string? unknown,
        List<int> nodes,
        PointSummary point
    )
    {
        const string Compare = "Compare NUMA profiles and drivers.";
        if (part is null)
        {
            return unknown is null
                ? ($"No shared port or node explains it, so the likely limit is {FurtherUp}.", Compare)
                : (
                    $"Their {unknown} are unknown, so the limit may be one that they share, or {FurtherUp}.",
                    $"Check where they are attached. {Compare}"
                );
        }

        var noun = nodes.Count > 1 ? "nodes" : "node";
        var where = nodes.Count == 0 ? "" : $" (on {noun} {Display.Ranges(nodes)})";
        var everywhere = part == "node" && point.Machine?.NodeIds().Count == nodes.Count;
        return (
            $"Each shares its {part} with another of them{where}, which is the likely limit.",
            everywhere
                ? $"No node is spared, so the limit may also be further up. {Compare}"
                : $"Move some of them to another {part}."
        );
    }
}
