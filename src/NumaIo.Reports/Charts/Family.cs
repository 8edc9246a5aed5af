using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;

namespace NumaIo.Reports.Charts;

/// <summary>Points that agree on some axes.</summary>
/// <param name="Label">Their values on those axes.</param>
internal sealed record Series(string Label, IReadOnlyList<PointSummary> Points);

/// <summary>The sweep points of one workload, and the axes on which they differ. Charts are laid out from that.</summary>
internal sealed class Family
{
    private const int MostLines = 8;

    private Family(List<PointSummary> points, PointSummary? lead)
    {
        Points = points;
        HasLead = points.Exists(point => ReferenceEquals(point, lead));
        Focus = HasLead ? lead! : points.MaxBy(point => (point.DriveCount, point.Iops?.Mean))!;
        Varied = [.. Axis.All.Where(axis => Varies(axis, points))];
        Along = Varied.FirstOrDefault(axis =>
            axis.Rank is not null && Lines(axis, Focus).Exists(line => line.Points.Count > 1)
        );
    }

    public IReadOnlyList<PointSummary> Points { get; }

    /// <summary>Whether the headline's point is among them.</summary>
    public bool HasLead { get; }

    /// <summary>The headline's point, or else the fastest with the most drives. A chart that cannot hold every point holds this one.</summary>
    public PointSummary Focus { get; }

    public IReadOnlyList<Axis> Varied { get; }

    /// <summary>The horizontal axis. Null when no line can be drawn.</summary>
    public Axis? Along { get; }

    public string Title => Workloads(Points);

    /// <summary>The headline's family comes first.</summary>
    public static List<Family> Of(CampaignAnalysis analysis) =>
        [
            .. analysis
                .Sweeps.GroupBy(sweep => (sweep.Workload.Name, Unswept: Unswept(sweep.Workload.Known)))
                .GroupBy(named => (Kin([.. named.Select(sweep => sweep.Workload)]), named.Key.Unswept))
                .Select(kin => new Family(
                    [.. kin.SelectMany(named => named).SelectMany(sweep => sweep.Points)],
                    analysis.Lead
                ))
                .OrderByDescending(family => family.HasLead),
        ];

    public static string Pinning(PointSummary point) =>
        Labels.Join(point.Point.NumaProfile, $"{point.Point.Placement.Word()} placement");

    /// <summary>A series for each combination of values on these axes, in the axes' order.</summary>
    public static List<Series> Split(IReadOnlyList<PointSummary> points, IEnumerable<Axis> axes)
    {
        List<Series> all = [new("", points)];
        foreach (var axis in axes)
        {
            var ticks = axis.Ticks(points);
            all =
            [
                .. from series in all
                from point in series
                    .Points.GroupBy(point => axis.Tick(point.Point))
                    .OrderBy(same => ticks.IndexOf(same.Key))
                select new Series(Labels.Join(series.Label, axis.Label(point.First())), [.. point]),
            ];
        }

        return all;
    }

    /// <summary>Points of different workloads, each named by what sets it apart.</summary>
    public static List<Series> Apart(IReadOnlyList<PointSummary> points)
    {
        var namesTell = points.DistinctBy(point => point.Point.Workload.Name).Count() == points.Count;
        var counts = Varies(Axis.Count, [.. points]);
        string Label(PointSummary point) =>
            Labels.Join(
                namesTell ? point.Point.Workload.Name : Labels.Of(point.Point.Workload),
                counts ? Axis.Count.Label(point) : null
            );
        return [.. points.Select(point => new Series(Label(point), [point]))];
    }

    /// <summary>As many lines along an axis as there are colours. Axes that would make more are held at the values of one point.</summary>
    public List<Series> Lines(Axis along, PointSummary through, Axis? held = null)
    {
        List<Axis> free = [];
        foreach (var axis in Others(along).Where(axis => axis != held))
        {
            if (Split(Points, free.Append(axis)).Count <= MostLines)
            {
                free.Add(axis);
            }
        }

        var fixedAxes = Others(along).Except(free).ToList();
        var points = Points.Where(point =>
            fixedAxes.TrueForAll(axis => axis.Tick(point.Point) == axis.Tick(through.Point))
        );
        return Ordered(Split([.. points], free), along);
    }

    /// <summary>Every line along <see cref="Along"/>, the focus's first.</summary>
    public List<Series> AllLines() =>
        [
            .. Ordered(Split(Points, Others(Along)), Along)
                .OrderByDescending(line => line.Points.Any(point => ReferenceEquals(point, Focus))),
        ];

    /// <summary>On how many axes it agrees with the focus.</summary>
    public int Likeness(PointSummary point) => Varied.Count(axis => axis.Tick(point.Point) == axis.Tick(Focus.Point));

    /// <summary>The axes that vary, but for this one, the broadest first.</summary>
    public IEnumerable<Axis> Others(Axis? axis) => Varied.Where(other => other != axis).Reverse();

    /// <summary>What these of its points have in common.</summary>
    /// <param name="said">An axis that the chart's title names.</param>
    public string Subject(IEnumerable<PointSummary> points, Axis? said = null)
    {
        var all = points.ToList();
        Axis[] named = [.. Varied.Intersect([Axis.Profile, Axis.Placement]).Reverse(), Axis.Count];
        var same = named.Where(axis => axis != said && !Varies(axis, all));
        return Labels.Join([Workloads(all), .. same.Select(axis => axis.Label(all[0]))]);
    }

    private static bool Varies(Axis axis, List<PointSummary> points) =>
        points.DistinctBy(point => axis.Tick(point.Point)).Skip(1).Any();

    // A default name holds the block size and the write share, so a sweep of those has several names, whose other values are the same.
    private static string Kin(List<Workload> named) =>
        named.TrueForAll(workload => workload.Name == workload.Known.DefaultName())
            ? string.Join(
                '\n',
                named
                    .Select(workload => (workload.Known with { BlockSize = null, WritePercent = null }).Describe())
                    .Distinct()
                    .Order()
            )
            : named[0].Name;

    // The pattern takes no list. A value that an imported report left out has no place on an axis.
    private static (AccessPattern?, WorkloadValues, (bool, bool, bool, bool) Unknown) Unswept(WorkloadValues values) =>
        (
            values.Pattern,
            WorkloadKey.All.Aggregate(values, (rest, key) => key.Clear(rest)),
            (values.BlockSize is null, values.WritePercent is null, values.Threads is null, values.QueueDepth is null)
        );

    private static string Workloads(IReadOnlyList<PointSummary> points)
    {
        var first = points[0].Point.Workload;
        var differing = WorkloadKey
            .All.Where(key => points.DistinctBy(point => key.Value(point.Point.Workload.Known)).Skip(1).Any())
            .ToList();
        if (differing.Count == 0)
        {
            return Labels.Of(first);
        }

        var common = differing.Aggregate(first.Known, (values, key) => key.Clear(values)).DescribeKnown();
        return points.All(point => point.Point.Workload.Name == first.Name) ? $"{first.Name}: {common}" : common;
    }

    // A lone line is named by its profile and placement.
    private static List<Series> Ordered(List<Series> lines, Axis? along) =>
        lines.ConvertAll(line => new Series(
            line.Label is "" ? Pinning(line.Points[0]) : line.Label,
            [.. line.Points.OrderBy(point => along?.Rank?.Invoke(point.Point))]
        ));
}
