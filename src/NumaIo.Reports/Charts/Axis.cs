using NumaIo.Analysis.Figures;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Points;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;

namespace NumaIo.Reports.Charts;

/// <summary>Something that a campaign can sweep.</summary>
/// <param name="Tick">A point's value, under the axis's name: "8".</param>
/// <param name="Wording">The value where it stands alone: "depth 8".</param>
/// <param name="Rank">Null when its values have no order, so that no line can join them.</param>
internal sealed record Axis(
    string Name,
    Func<Point, string> Tick,
    Func<Point, string>? Wording = null,
    Func<Point, double>? Rank = null
)
{
    private const string Unknown = "unknown";

    public static Axis Count { get; } =
        new(
            "Drives",
            point => $"{point.Drives.Count}",
            point => Display.Count(point.Drives.Count, Labels.Noun(point)),
            point => point.Drives.Count
        )
        {
            IsLinear = true,
        };

    public static Axis Rate { get; } =
        new(
            "Rate of each drive",
            point => point.Workload.Known.Rate?.Describe() ?? "unlimited",
            point => point.Workload.Known.Rate is { } rate ? $"{rate.Describe()} pace" : "unpaced",
            point => point.Workload.RateIops ?? double.MaxValue
        );

    public static Axis Depth { get; } =
        Of("Queue depth", load => load.QueueDepth, depth => $"{depth}", depth => $"depth {depth}");

    public static Axis Threads { get; } =
        Of("Threads", load => load.Threads, threads => $"{threads}", threads => Display.Count(threads, "thread"));

    public static Axis BlockSize { get; } =
        Of("Block size", load => load.BlockSize, size => Display.Size(size), size => Display.Size(size));

    public static Axis WriteShare { get; } =
        Of("Writes, %", load => load.WritePercent, percent => $"{percent}", percent => $"{percent}% writes") with
        {
            IsLinear = true,
        };

    public static Axis Span { get; } =
        new(
            "Span",
            point => point.Workload.Known.Span?.ToString() ?? "100%",
            point => $"{point.Workload.Known.Span?.ToString() ?? "100%"} span",
            point =>
                point.Workload.Known.Span is { } span
                    ? span.BytesOf(point.Drives[0].Target.SizeBytes) ?? span.Percent ?? 0
                    : double.MaxValue
        );

    public static Axis IoRing { get; } =
        new(
            "IoRing",
            point => point.Workload.IoRing ? "on" : "off",
            point => point.Workload.IoRing ? "IoRing" : "no IoRing"
        );

    public static Axis BypassIo { get; } =
        new("BypassIO", point => point.Workload.BypassIo.Word(), point => $"BypassIO {point.Workload.BypassIo.Word()}");

    public static Axis Placement { get; } = new("Placement", point => point.Placement.Word());

    public static Axis Profile { get; } = new("NUMA profile", point => point.NumaProfile ?? "no profile");

    /// <summary>The first that varies runs along a chart. From the other end, they become its lines.</summary>
    public static IReadOnlyList<Axis> All { get; } =
    [Count, Rate, Depth, BlockSize, Threads, WriteShare, Span, IoRing, BypassIo, Placement, Profile];

    /// <summary>False when its values tend to double, so that they are spaced evenly.</summary>
    public bool IsLinear { get; private init; }

    public string Label(PointSummary point) => (Wording ?? Tick)(point.Point);

    public string Heading(PointSummary point) => this == Count ? Labels.CountHeading(point.Point) : Name;

    /// <summary>Its values among these points: in rising order, or as first measured.</summary>
    public List<string> Ticks(IEnumerable<PointSummary> points) =>
        [.. points.OrderBy(point => Rank?.Invoke(point.Point)).Select(point => Tick(point.Point)).Distinct()];

    private static Axis Of(
        string name,
        Func<WorkloadValues, int?> value,
        Func<int, string> tick,
        Func<int, string> wording
    ) =>
        new(
            name,
            point => value(point.Workload.Known) is { } known ? tick(known) : Unknown,
            point => value(point.Workload.Known) is { } known ? wording(known) : $"{name} {Unknown}",
            point => value(point.Workload.Known) ?? 0
        );
}
