using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;

namespace NumaIo.Planning.Points;

/// <summary>Makes the points of a campaign's sweep.</summary>
internal sealed class PointBuilder(
    Campaign campaign,
    PlanContext context,
    IReadOnlyList<Target> targets,
    IReadOnlyList<int> counts,
    NodeMap map,
    PlanNotes notes
)
{
    /// <summary>Drives beyond the largest count claim no CPUs, unless they run solo.</summary>
    public List<Target> Swept { get; } =
    [.. targets.Take(campaign.Solo ? targets.Count : counts.DefaultIfEmpty().Max())];

    // The one-drive sweep point is the first drive's solo.
    private int Solos => campaign.Solo ? Swept.Count - (counts.Contains(1) ? 1 : 0) : 0;

    /// <summary>How many points one workload gives.</summary>
    public long Count(Placement placement) =>
        placement == Placement.EachNode ? (long)targets.Count * map.UsableNodes.Count : counts.Count + Solos;

    public List<Point> Build(List<Workload> workloads, List<Placement> placements)
    {
        // Pinning depends on nothing in a workload but its thread count.
        var layouts = workloads
            .Select(workload => workload.Threads)
            .Distinct()
            .ToDictionary(
                threads => threads,
                threads => placements.SelectMany(placement => Layouts(placement, threads)).ToList()
            );
        return
        [
            .. workloads.SelectMany(workload => layouts[workload.Threads].Select(layout => Point(workload, layout))),
        ];
    }

    private IEnumerable<Layout> Layouts(Placement placement, int threads)
    {
        var placer = new Placer(map, threads, campaign.Oversubscribe, notes);
        if (placement == Placement.EachNode)
        {
            var nodes = placer.EachNode();
            return targets.SelectMany(target =>
                nodes.Select(from => new Layout(
                    placement,
                    PointKind.EachNode,
                    [map.Place(target, from.Cpus)],
                    from.Node
                ))
            );
        }

        var drives = placer.Sweep(placement, Swept);
        return counts
            .Select(count => new Layout(placement, PointKind.Sweep, [.. drives.Take(count)]))
            .Concat(drives.TakeLast(Solos).Select(drive => new Layout(placement, PointKind.Solo, [drive])));
    }

    private Point Point(Workload workload, Layout layout) =>
        new Point
        {
            NumaProfile = context.NumaProfile,
            Workload = workload,
            Placement = layout.Placement,
            Kind = layout.Kind,
            FromNode = layout.FromNode,
            Drives = layout.Drives,
        }.WithId(layout.Drives is [var only] ? Label(only.Target) : "");

    // A path or a disk number would change the id from one folder or boot to the next.
    private string Label(Target target) =>
        target.Serial ?? $"file{context.Files.TakeWhile(file => file != target).Count() + 1}";

    private sealed record Layout(
        Placement Placement,
        PointKind Kind,
        IReadOnlyList<PlacedTarget> Drives,
        int? FromNode = null
    );
}
