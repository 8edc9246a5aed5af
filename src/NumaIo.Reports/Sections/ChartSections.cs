using NumaIo.Reports.Charts;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Sections;

/// <summary>The sections that are only charts. They share one template: the first group is open, and the others fold.</summary>
internal static class ChartSections
{
    /// <summary>Keeps a campaign of hundreds of workloads small enough to mail.</summary>
    private const int MostGroups = 24;

    public static Section? Scaling(ChartSet charts, bool sharesOneDevice) =>
        Of("scaling", charts.Scales && !sharesOneDevice ? "Scaling" : "Charts", null, charts.Sweeps);

    public static Section? Depth(ChartSet charts) => Of("depth", "Queue depth", null, BySubject(charts.Depth));

    public static Section? Rate(ChartSet charts) => Of("rate", "Latency under load", null, BySubject(charts.Rate));

    public static Section? Cpu(ChartSet charts) =>
        Of(
            "cpu",
            "CPU load",
            "A column for each CPU, grouped by node. A machine can look idle while its pinned CPUs are full. A busy cell with no underline is work on an unpinned CPU.",
            OnePrinted(charts.Cpu)
        );

    public static Section? Nodes(ChartSet charts) =>
        Of("nodes", "Drive by node", "Each drive alone, driven from every node in turn.", BySubject(charts.Nodes));

    public static Section? Topology(ChartSet charts) =>
        Of(
            "topology",
            "Topology",
            "A square for each core, set apart by L3 domain, and each drive under the node that it is attached to. "
                + "A pinned core carries its drive's number, or + when drives share it. A grey core was not available to the benchmark.",
            OnePrinted(charts.Topology)
        );

    /// <summary>The charts that these sections hold.</summary>
    public static IEnumerable<Chart> Shown(ChartSet charts) =>
        new[]
        {
            charts.Sweeps,
            BySubject(charts.Depth),
            BySubject(charts.Rate),
            OnePrinted(charts.Cpu),
            BySubject(charts.Nodes),
            OnePrinted(charts.Topology),
        }
            .SelectMany(groups => groups.Take(MostGroups))
            .SelectMany(group => group.Charts);

    private static List<ChartGroup> BySubject(IEnumerable<Chart> charts) =>
        [.. charts.GroupBy(chart => chart.Subject).Select(group => new ChartGroup(group.Key, [.. group]))];

    private static List<ChartGroup> OnePrinted(IEnumerable<Chart> charts) =>
        [.. charts.Select((chart, position) => new ChartGroup(chart.Title, [chart]) { ScreenOnly = position > 0 })];

    private static Section? Of(string id, string title, string? introduction, IReadOnlyList<ChartGroup> groups)
    {
        var model = new
        {
            Introduction = introduction,
            Groups = groups.Take(MostGroups).ToList(),
            LeftOut = groups.Count - MostGroups,
        };
        return groups.Count == 0 ? null : new(id, title, Templates.Render("charts", model));
    }
}
