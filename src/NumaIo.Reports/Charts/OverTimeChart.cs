using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;

namespace NumaIo.Reports.Charts;

/// <summary>The drives of one run over time, with its stalls marked.</summary>
internal static class OverTimeChart
{
    public const int Grey = 7;

    private const int MostNamed = 4;

    public static Chart? Of(PointSummary point, RunStep run, IReadOnlyList<StallEvent> stalls)
    {
        var series = run.Drives.Select(drive => drive.Measurement?.IopsSeries ?? []).ToList();
        var seconds = series.Max(values => values.Count);
        var unit = Envelope.UnitFor(seconds);
        var noun = Labels.Noun(point.Point);
        var named = Named(point, stalls);
        var rest = series.Where((_, position) => !named.Contains(position)).ToList();
        var restLabel = (named.Count == 0 ? "all " : "the other ") + Display.Count(rest.Count, noun);
        List<Line> lines =
        [
            new(restLabel, named.Count == 0 ? 0 : Grey, Envelope.Of(rest, unit.Seconds)),
            .. named.Select(
                (position, style) =>
                    new Line(
                        Labels.Short(point.Drives[position].Target),
                        style,
                        Envelope.Of([series[position]], unit.Seconds)
                    )
            ),
        ];
        var chart = new LineChart(
            $"IOPS of each {noun} over time",
            $"{unit.Name} into the {(run.Soak is null ? "measured window" : "soak")}",
            $"IOPS per {noun}",
            lines
        )
        {
            Dense = true,
            Point = point.Point,
            Width = Chart.FullWidth,
            Flags = Flags(stalls, unit.Seconds),
        };
        var caption = Display.Sentences(
            rest.Count > 1 || seconds > Envelope.MostMarks
                ? "A line is a mean. Its band reaches from the lowest single second to the highest, so no dip is lost."
                : "One value for each second.",
            stalls.Count > 0 ? "A triangle marks a stall." : null
        );
        return chart.ToChart(
            Labels.Join(Labels.Of(point.Point), point.Runs.Count > 1 ? $"repeat {run.Repeat}" : null),
            caption
        );
    }

    public static List<Flag> Flags(IEnumerable<StallEvent> stalls, int unitSeconds) =>
        [.. stalls.Select(stall => new Flag(Middle(stall) / unitSeconds, Label(stall), When(stall)))];

    // Among many drives, only those that stalled by themselves get a line of their own.
    public static List<int> Named(PointSummary point, IReadOnlyList<StallEvent> stalls) =>
        point.DriveCount <= MostNamed
            ? [.. Enumerable.Range(0, point.DriveCount)]
            :
            [
                .. stalls
                    .Where(stall => !stall.IsOfAll)
                    .SelectMany(stall => stall.Positions)
                    .Distinct()
                    .Take(MostNamed),
            ];

    private static double Middle(StallEvent stall) => stall.Stall.Start + (stall.Stall.Seconds / 2);

    private static string When(StallEvent stall) => $"Began after {StallText.Length(stall.Stall.Start)}";

    private static string Label(StallEvent stall)
    {
        var who = stall.Positions is [var only] ? Labels.Short(stall.Point.Drives[only].Target) : StallText.Who(stall);
        return $"{StallText.Length(stall.Stall.Seconds)} stall: {who}";
    }
}
