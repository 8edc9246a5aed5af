using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;

namespace NumaIo.Planning.Points;

/// <summary>A target with what the machine knows of its drive; a file has none.</summary>
internal sealed record ChosenTarget(Target Target, Drive? Drive);

/// <summary>The order in which a sweep adds drives. It never looks at disk numbers, which change at a restart.</summary>
internal static class DriveOrdering
{
    /// <summary>For drives that the user did not list. Shorter serials go first, so that S2 precedes S10.</summary>
    public static IEnumerable<ChosenTarget> ByPosition(IEnumerable<ChosenTarget> drives, NodeMap map) => drives
        .OrderBy(drive => map.PackageOf(drive.Target.Node) ?? int.MaxValue)
        .ThenBy(drive => drive.Target.Node ?? int.MaxValue)
        .ThenBy(drive => drive.Target.Key.Length)
        .ThenBy(drive => drive.Target.Key, StringComparer.Ordinal);

    /// <summary>Ties keep the order given.</summary>
    public static List<ChosenTarget> Arrange(IEnumerable<ChosenTarget> targets, DriveOrder order, NodeMap map)
    {
        Func<ChosenTarget, object?>[] levels =
        [
            chosen => map.PackageOf(chosen.Target.Node),
            chosen => chosen.Target.Node,
            chosen => chosen.Drive?.Pcie?.Root ?? chosen.Target.Device,
            chosen => chosen.Drive?.Pcie?.UpstreamPort,
        ];

        IEnumerable<ChosenTarget> Walk(IEnumerable<ChosenTarget> branch, int level)
        {
            if (level == levels.Length)
            {
                return branch;
            }

            var children = branch.GroupBy(levels[level]).Select(child => Walk(child, level + 1));
            return order == DriveOrder.Packed
                ? children.SelectMany(child => child)
                : children.SelectMany(child => child.Select((chosen, turn) => (chosen, turn))).OrderBy(item => item.turn).Select(item => item.chosen);
        }

        return [.. targets.GroupBy(chosen => LinkShare(chosen.Drive?.Pcie)).OrderByDescending(alike => alike.Key).SelectMany(alike => Walk(alike, 0))];
    }

    // Graded, since every link is degraded where fast drives sit in an older server, and the worst must still go last.
    private static double LinkShare(PcieInfo? link) => link is { IsDegraded: true }
        ? Math.Min(1, link.Speed / link.MaxSpeed ?? 1) * Math.Min(1, (double?)link.Width / link.MaxWidth ?? 1)
        : 1;
}
