using NumaIo.Analysis;
using NumaIo.Model.Metrics;
using NumaIo.Reports;
using NumaIo.Reports.Charts;

namespace NumaIo.Tests.Tails;

public class TailChartTests
{
    [Fact]
    public void Of_hundreds_of_tails_eight_are_drawn_and_the_longest_is_one()
    {
        var tails = Enumerable
            .Range(0, 300)
            .Select(at => Tail.Of(at == 5 ? 100 : 1_000_000, 1, 900, rank => at == 123 && rank > 99.99 ? 600 : 1))
            .ToList();

        var shown = TailChart.Spread(tails);

        Assert.Equal(8, shown.Distinct().Count());
        Assert.Contains(123, shown);
    }

    [Fact]
    public void The_report_draws_a_slow_drive_among_many_on_a_log_scale()
    {
        var drives = Enumerable.Range(1, 24).Select(drive => TailTests.Reads(2_000_000, drive == 17 ? 80 : 0.5));
        var record = Synthetic.Record(Synthetic.Machine(cores: 256, drives: 24), TailTests.Run(1, [.. drives]));

        var html = HtmlReport.Render(CampaignAnalysis.Of(record));

        var chart = html[html.IndexOf("Read latency tail of each drive", StringComparison.Ordinal)..];
        chart = chart[..chart.IndexOf("</figure>", StringComparison.Ordinal)];
        Assert.All(["S17", "8 of 24 drives", "p99.9999", "0.1", "1,000"], text => Assert.Contains(text, chart));
        Assert.DoesNotContain("Write latency tail", html);
    }
}
