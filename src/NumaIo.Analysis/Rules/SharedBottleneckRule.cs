using NumaIo.Analysis.Figures;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

public static class SharedBottleneckRule
{
    public const string Id = "shared-bottleneck";

    private const string FurtherUp = "further up: the storage stack, memory, or the link between sockets";
    private const string Compare = "Compare NUMA profiles and drivers.";

    internal static IEnumerable<Finding> Check(CampaignFigures analysis) =>
        DriveAtPoint
            .Comparable(analysis)
            .Select(Flattening.Together)
            .Where(line => line.Count > 0)
            .GroupBy(SharedPart)
            .Select(lines => Describe(analysis, lines.Key, [.. lines.SelectMany(line => line)]));

    /// <summary>
    /// The narrowest part that, at every point, gives each flattened drive a fellow and holds no unaffected drive.
    /// A machine's only node is the whole machine, and no part of it.
    /// </summary>
    private static string? SharedPart(List<Flattening> line) =>
        Flattening
            .Parts.Where(part =>
                line.GroupBy(one => (one.Drive.Point.Point.Id, Part: part.Of(one.Drive)))
                    .All(fellows =>
                        fellows.Key.Part is { } shared
                        && fellows.Count() > 1
                        && !Flattening.Unaffected([.. fellows]).Exists(drive => shared.Equals(part.Of(drive)))
                    )
            )
            .Select(part => part.Name)
            .FirstOrDefault(part => part != Flattening.Node || line[0].Drive.Point.Machine?.NodeIds().Count != 1);

    private static Finding Describe(CampaignFigures analysis, string? part, List<Flattening> flattened)
    {
        var worst = analysis
            .Quotable(flattened, one => one.Drive.Point)
            .GroupBy(one => one.Drive.Point.Point.Id)
            .MaxBy(point => point.Sum(one => one.Reference - one.Drive.Iops))!
            .ToList();
        var (drives, affected) = (flattened.ConvertAll(one => one.Drive), worst.ConvertAll(one => one.Drive));
        var spared = Flattening.Unaffected(worst);
        var proven = worst.Exists(one => one.Proven);
        var iops = Suspicion.Of(
            spared.Count > 0 ? LimitKind.SharedPart : LimitKind.SharedByAll,
            affected,
            worst.Average(one => one.Drive.Iops),
            worst.Average(one => one.Reference)
        );
        var (cause, advice) = part is null ? WithoutPart(affected, spared) : WithPart(part, affected, spared);
        var solo = analysis.Record.Manifest.Imported ? "Measure each by itself" : "Set \"solo\": true";
        return new Finding(
            Id,
            Severity.Warning,
            $"With {analysis.Name(iops.Point)}, {Wording.Keys(affected)} flattened together while their CPUs had room: "
                + $"{Display.Brief(iops.Value)} IOPS each, against {Display.Brief(iops.Reference)} "
                + (proven ? "among fewer drives." : "for other drives of their kind."),
            cause,
            advice + (proven ? "" : $" {solo} to rule out that they are as slow alone.")
        )
        {
            Detail = analysis.Extent(drives),
            Suspicion = iops,
        }.About(drives);
    }

    private static (string Cause, string Advice) WithPart(
        string part,
        List<DriveAtPoint> affected,
        List<DriveAtPoint> spared
    )
    {
        var nodes = affected.Select(drive => drive.Node).OfType<int>().Distinct().ToList();
        var noun = nodes.Count > 1 ? "nodes" : "node";
        var where = nodes.Count == 0 ? "" : $" (on {noun} {Display.Ranges(nodes)})";
        var shares = $"Each shares its {part} with another of them{where}";
        return spared.Count > 0
            ? ($"{shares}, which is the likely limit.", $"Move some of them to another {part}.")
            : (
                $"{shares}, which may be the limit.",
                $"No {part} is spared, so the limit may also be further up. {Compare}"
            );
    }

    private static (string Cause, string Advice) WithoutPart(List<DriveAtPoint> affected, List<DriveAtPoint> spared)
    {
        var ports = affected.Exists(drive => (drive.Drive?.Pcie?.UpstreamPort ?? drive.Drive?.Pcie?.Root) is null);
        var unknown = (ports, affected.Exists(drive => drive.Node is null)) switch
        {
            (true, true) => "ports and nodes",
            (true, false) => "ports",
            (false, true) => "nodes",
            _ => null,
        };
        return (unknown, spared.Count > 0) switch
        {
            (null, false) => ($"No shared port or node explains it, so the likely limit is {FurtherUp}.", Compare),
            (_, false) => (
                $"Their {unknown} are unknown, so the limit may be one that they share, or {FurtherUp}.",
                $"Check where they are attached. {Compare}"
            ),
            (null, true) => (
                $"{Wording.Keys(spared)} kept up, and no port, root or node sets the two groups apart. They likely share something that the topology does not show.",
                "Look for a switch, cable, backplane or power limit that only they share."
            ),
            (_, true) => (
                $"{Wording.Keys(spared)} kept up, so the limit is likely one that only they share. Their {unknown} are unknown.",
                "Check where they are attached."
            ),
        };
    }
}
