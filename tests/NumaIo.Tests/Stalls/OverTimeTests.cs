using NumaIo.Reports;
using NumaIo.Reports.Charts;
using NumaIo.Reports.Sections;
using NumaIo.Tests.Reports;

namespace NumaIo.Tests.Stalls;

public class OverTimeTests
{
    [Fact]
    public void An_envelope_is_bounded_and_keeps_a_dip_of_one_second_in_three_days()
    {
        var dipped = Frozen.Even(1000, 72 * 3600);
        dipped[100_000] = 400;
        Array.Fill(dipped, double.NaN, 200_000, 3600);

        var marks = Envelope.Of([dipped], unitSeconds: 3600);

        Assert.Equal(Envelope.MostMarks, marks.Count);
        Assert.Equal(100_000 / 3600.0, Assert.Single(marks, mark => mark.Range?.Low == 400).X, 0.1);
        Assert.Equal(4, marks.Count(mark => double.IsNaN(mark.Y)));
    }

    [Fact]
    public void A_stall_of_two_seconds_is_marked_and_named_among_24_drives()
    {
        var parts = Frozen.Soak(drives: 24, hours: 72);
        parts[40] = parts[40].Freeze(1234.5, 2, 16);

        var analysis = Synthetic.Record(Synthetic.Machine(cores: 128, drives: 24), parts).Analysed();
        var svg = ChartPainter.Svg(Assert.Single(OverTimeSection.Charts(analysis)));

        Assert.Contains(">2 s stall: S17<", svg);
        Assert.Contains(">the other 23 drives<", svg);
        Assert.DoesNotContain("NaN", svg, StringComparison.OrdinalIgnoreCase);
        Assert.InRange(svg.Length, 0, 200_000);
    }

    [Fact]
    public void A_sweep_gets_a_chart_only_for_the_points_that_stalled_or_dipped()
    {
        var steady = SampleRecords.Small();
        var uneven = steady.WithRuns(run =>
            (run.Drives.Count, run.Repeat) switch
            {
                (2, 3) => run.Freeze(30, 0.7, 1),
                (8, 2) => run.Freeze(30, 3, 5),
                _ => run,
            }
        );

        Assert.Null(OverTimeSection.Of(steady.Analysed(), withCharts: true));
        Assert.Equal(
            ["repeat 2", "repeat 3"],
            OverTimeSection.Charts(uneven.Analysed()).Select(chart => chart.Subject[^8..])
        );
        Assert.Contains("Stalls, longest first", HtmlReport.Render(uneven.Analysed(), chartProblem: "No library."));
    }
}
