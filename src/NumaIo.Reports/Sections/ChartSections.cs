using NumaIo.Reports.Charts;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Sections;

/// <summary>The sections that are only charts. They share one template: the first group is open, and the others fold.</summary>
internal static class ChartSections
{
    /// <summary>Keeps a campaign of hundreds of workloads small enough to mail.</summary>
    private const int MostGroups = 24;

    public static Section? Scaling(ChartSet charts, bool sharesOneDevice) => Of("scaling", sharesOneDevice ? "Charts" : "Scaling", null, charts.Scaling);

    public static Section? Depth(ChartSet charts) => Of("depth", "Queue depth", null, BySubject(charts.Depth));

    public static Section? Rate(ChartSet charts) => Of("rate", "Latency under load", null, BySubject(charts.Rate));

    public static Section? Cpu(ChartSet charts) => Of(
        "cpu",
        "CPU load",
        "A column for each CPU, grouped by node. A machine can look idle while its pinned CPUs are full. A dark cell with no underline is work on an unpinned CPU.",
        charts.Cpu);

    public static Section? Nodes(ChartSet charts) => Of(
        "nodes", "Drive by node", "Each drive alone, driven from every node in turn.", [.. charts.Nodes.Select(chart => new ChartGroup(chart.Subject, [chart]))]);

    public static Section? Topology(ChartSet charts) => Of(
        "topology",
        "Topology",
        "A square for each core, set apart by L3 domain, and each drive under the node that it is attached to. "
            + "A pinned core carries its drive's number, or + when drives share it. A grey core was not available to the benchmark.",
        [.. charts.Topology.Select(chart => new ChartGroup(chart.Title, [chart]))]);

    private static List<ChartGroup> BySubject(IEnumerable<Chart> charts) =>
        [.. charts.GroupBy(chart => chart.Subject).Select(group => new ChartGroup(group.Key, [.. group]))];

    private static Section? Of(string id, string title, string? introduction, IReadOnlyList<ChartGroup> groups) => groups.Count == 0 ? null : new(
        id, title, Templates.Render("charts", new { Introduction = introduction, Groups = groups.Take(MostGroups).ToList(), LeftOut = groups.Count - MostGroups }));
}
