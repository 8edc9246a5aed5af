using System.Text.RegularExpressions;
using NumaIo.Analysis;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Results;
using NumaIo.Reports;
using NumaIo.Reports.Charts;
using NumaIo.Reports.Sections;
using NumaIo.Store;
using NumaIo.Tests.Validation;

namespace NumaIo.Tests.Reports;

public class ChartLayoutTests
{
    public static TheoryData<string> Kinds => SamplePages.Kinds;

    [Fact]
    public void A_latency_curve_leads_with_one_line_for_each_thread_count_and_has_few_charts()
    {
        var analysis = SampleCampaigns.Depth().Analysed();
        var charts = ChartSet.Of(analysis);

        Assert.Equal(
            ("Latency against IOPS, 1 drive", "randread-4k: 4KiB random reads"),
            (charts.Lead!.Title, charts.Lead.Subject)
        );
        Assert.Equal([("1 thread", 8), ("8 threads", 8)], Rows(charts.Lead));
        Assert.Single(charts.Cpu);
        Assert.InRange(charts.All.Count(), 5, 12);
    }

    [Theory]
    [InlineData("queueDepth", "[1, 4, 16]", "Queue depth: 16")]
    [InlineData("threads", "[1, 2, 4]", "Threads: 4")]
    [InlineData("blockSize", """["128KiB", "4KiB", "8KiB"]""", "Block size: 128KiB")]
    [InlineData("writePercent", "[0, 30, 100]", "Writes, %: 100")]
    [InlineData("rate", """["unlimited", "10K", "20K"]""", "Rate of each drive: unlimited")]
    [InlineData("span", """["10%", "100%", "50%"]""", "Span: 100%")]
    public void A_swept_value_is_the_axis(string key, string values, string last)
    {
        var chart = Titled(Swept($$"""{ "{{key}}": {{values}} }"""), "Total IOPS");

        Assert.Equal([("local placement", 3)], Rows(chart));
        Assert.StartsWith(last + "\n", Spots(chart)[^1].Text);
    }

    [Fact]
    public void A_value_that_an_imported_report_left_out_is_not_drawn_as_zero()
    {
        static RunStep Run(int? writePercent)
        {
            var values = Synthetic.RandomRead.Known with { WritePercent = writePercent };
            var workload = Synthetic.RandomRead with { Reported = values };
            var point = Synthetic.Point(SampleRecords.Machine, 1, workload) with { Id = $"w{writePercent}" };
            return Synthetic.Run(SampleRecords.Machine, point, _ => 1000);
        }

        var analysis = Synthetic.Record(SampleRecords.Machine, Run(null), Run(30), Run(100)).Analysed();

        Assert.Equal([1, 2], Family.Of(analysis).Select(family => family.Points.Count).Order());
    }

    [Fact]
    public void Neither_a_wide_interval_nor_a_low_load_misleads_the_axis()
    {
        static double Rise(double? margin, double leastTop = 0)
        {
            Line line = new("a", 0, [new(1, 10, margin), new(2, 20, margin)]);
            var spots = Spots(new LineChart("T", "X", "Y", [line]) { LeastTop = leastTop }.ToChart("", "")!);
            return spots[0].Y - spots[1].Y;
        }

        Assert.Equal(1 / 1.5, Rise(margin: 500) / Rise(null), 0.02);
        Assert.Equal(0.2, Rise(null, leastTop: Measure.PinnedLoad.Full) / Rise(null), 0.02);
    }

    // Without an axis, points that differ only in a new key would be drawn on top of one another.
    [Fact]
    public void Every_workload_key_that_takes_a_list_has_an_axis() =>
        Assert.Equal(
            WorkloadKey.All.Count(key => key.Name != "pattern"),
            Axis.All.Except([Axis.Count, Axis.Placement, Axis.Profile]).Count()
        );

    [Fact]
    public void Two_swept_values_make_a_heat_map_with_each_point_in_its_cell()
    {
        var analysis = Swept("""{ "threads": [2, 1], "queueDepth": [1, 4, 16] }""");

        var cells = Spots(Titled(analysis, "IOPS of each point"));

        Assert.Equal(6, cells.Count);
        Assert.Equal(("1 thread", "Queue depth: 1"), (cells[0].Row, cells[0].Text.Split('\n')[0]));
        Assert.Equal("2 threads", cells[^1].Row);
        Assert.StartsWith("Queue depth: 16\n32,032 IOPS", cells[^1].Text);
        Assert.Equal((2, 16), (cells[^1].Point!.Workload.Threads, cells[^1].Point!.Workload.QueueDepth));
    }

    [Fact]
    public void Workloads_of_one_point_are_bars_of_one_chart()
    {
        var analysis = Swept("""[ { "name": "a" }, { "name": "b", "threads": 1 } ]""");

        Assert.Equal([("a", 1), ("b", 1)], Rows(ChartSet.Of(analysis).Lead!));
    }

    [Fact]
    public void One_point_is_drawn_only_over_time_and_by_cpu()
    {
        var record = SampleRecords.Small();
        var charts = ChartSet.Of(
            (record with { Steps = [.. record.Runs.Where(run => run.Drives.Count == 2)] }).Analysed()
        );

        Assert.Equal(
            ["IOPS over time", "Load on each CPU: local placement", "Topology: local"],
            charts.All.Select(chart => chart.Title)
        );
        Assert.Equal("IOPS over time", charts.Lead!.Title);
    }

    [Fact]
    public void Too_many_lines_are_held_at_the_headlines_point_and_heat_maps_hold_the_rest()
    {
        var analysis = SampleRecords.Large(depths: 5).Analysed();
        var charts = ChartSet.Of(analysis);

        Assert.Equal([("nps1", 6), ("nps2", 6), ("nps4", 6), ("ccx", 6)], Rows(charts.Lead!));
        Assert.Equal("randread-4k: 4KiB random reads, 4 threads at depth 64", charts.Lead!.Subject);
        Assert.Equal(
            analysis.Points.Select(point => point.Point.Id).Order(),
            charts.All.Where(chart => chart.Title == "IOPS of each point").SelectMany(chart => chart.Points).Order()
        );
    }

    [Fact]
    public void A_description_keeps_its_last_words_when_depth_is_swept()
    {
        var chart = Assert.Single(ChartSet.Of(Swept("""{ "name": "w", "queueDepth": [1, 4], "span": "50%" }""")).Depth);

        Assert.Equal("w: 4KiB random reads, 50% span, 4 threads", chart.Subject);
    }

    // Unfinished campaigns and imported folders hold any part of a grid.
    [Theory]
    [InlineData(1)]
    [InlineData(2)]
    [InlineData(3)]
    [InlineData(6)]
    [InlineData(15)]
    public void Any_part_of_a_sweep_has_no_chart_of_one_dot_and_leads_with_the_headlines_point(int count)
    {
        var record = SampleCampaigns.Nps();
        var random = new Random(count);
        var kept = record
            .Runs.Select(run => run.Point.Id)
            .Distinct()
            .OrderBy(_ => random.Next())
            .Take(count)
            .ToHashSet();
        var analysis = (record with { Steps = [.. record.Runs.Where(run => kept.Contains(run.Point.Id))] }).Analysed();

        var charts = ChartSet.Of(analysis);

        Assert.Contains(analysis.Lead!.Point.Id, charts.Lead!.Points);
        Assert.All(charts.All, chart => Assert.True(Spots(chart).Count > 1, chart.Title));
    }

    [Theory]
    [MemberData(nameof(Kinds))]
    public void Every_figure_has_an_id_of_its_own(string kind)
    {
        var html = SamplePages.Html(kind);

        var ids = Regex.Matches(html, "<figure id=\"(chart-[a-z0-9-]+)\"").Select(match => match.Groups[1].Value);

        Assert.Equal(html.Split("<figure").Length - 1, ids.Distinct().Count());
    }

    [Fact]
    public void A_finding_leads_to_a_chart_of_the_page_that_bears_it_out()
    {
        var analysis = SampleCampaigns.Scaling().Analysed();
        var index = ChartIndex.Of(analysis, ChartSet.Of(analysis).WithoutLead());
        Chart? For(string id) => index.Showing(analysis.Findings.First(finding => finding.Id == id));

        Assert.Equal("Load on the pinned CPUs", For("cpu-saturated")?.Title);
        Assert.Equal("Kernel µs per I/O by module", For("kernel-hotspot")?.Title);
        Assert.Null(index.Showing(new Finding("host-settings", Severity.Info, "A setting.")));
        Assert.All(
            analysis.Findings.Select(index.Showing).OfType<Chart>().Append(index.Showing(analysis.Points[0].Point)!),
            chart => Assert.Contains($"<figure id=\"{chart.Id}\"", SamplePages.Html("scaling"))
        );
        Assert.All(analysis.Findings, finding => Assert.Null(ChartIndex.Of(analysis, ChartSet.None).Showing(finding)));
    }

    [Fact]
    public void A_slow_drive_leads_to_a_bar_for_each_drive()
    {
        var point = Synthetic.Point(SampleRecords.Machine, 8);
        var run = Synthetic.Run(SampleRecords.Machine, point, position => position == 2 ? 250e3 : 500e3);
        var analysis = Synthetic.Record(SampleRecords.Machine, run).Analysed();

        var chart = ChartIndex
            .Of(analysis, ChartSet.Of(analysis))
            .Showing(analysis.Findings.First(finding => finding.Id == "slow-drive"));

        var named = Assert.Single(Spots(chart!), spot =>
            spot.Text.EndsWith("Named in a finding", StringComparison.Ordinal)
        );
        Assert.Equal(("S3", "250,000 IOPS\nNamed in a finding", 8), (named.Row, named.Text, Spots(chart!).Count));
    }

    // Skia writes to standard error by itself, so only a process of its own shows it.
    [Fact]
    public void Drawing_dashed_lines_prints_no_complaint()
    {
        using var folder = new TempFolder();
        var (record, path) = (SampleRecords.Large(depths: 1), folder.At("results"));
        using (var writer = new ResultsFolder(path).Lock())
        {
            writer.WriteManifest(record.Manifest);
            writer.Add(record.Boots[0]);
            foreach (var run in record.Runs.Where(run => run is { Repeat: 1, Drives.Count: <= 2 }))
            {
                writer.Commit(run with { Boot = 1 }, []);
            }

            writer.End(CampaignState.Complete, 8);
        }

        var report = Programs.Cli("report", path).Expect(0);

        Assert.Contains("stroke-dasharray", File.ReadAllText(Path.Combine(path, "report.html")));
        Assert.Empty(report.Stderr);
    }

    [Fact]
    public void Lines_differ_in_marker_and_dashes_as_well_as_colour()
    {
        var styles = Enumerable.Range(0, 24).ToList();

        Assert.Equal(
            24,
            styles
                .DistinctBy(style => (LineLook.Marker(style).Shape, LineLook.Pattern(style, dense: false).Name))
                .Count()
        );
    }

    [Theory]
    [InlineData(2_080_123.4, "2,080,123")]
    [InlineData(100, "100")]
    [InlineData(0.24615, "0.2462")]
    [InlineData(0.00825, "0.00825")]
    [InlineData(0, "0")]
    public void A_value_is_given_with_every_whole_digit_and_at_least_four(double value, string text) =>
        Assert.Equal(text, Spot.Exact(value));

    private static CampaignAnalysis Swept(string workloads) =>
        new Lab
        {
            Keys = """ "driveCounts": [1] """,
            Workloads = workloads,
            Iops = (point, _) => 1001 * point.Workload.Threads * point.Workload.QueueDepth,
        }.Analysis;

    private static Chart Titled(CampaignAnalysis analysis, string title) =>
        Assert.Single(ChartSet.Of(analysis).All, chart => chart.Title == title);

    private static List<Spot> Spots(Chart chart) =>
        [.. ChartPainter.Draw(chart, Chart.NarrowWidth).Spots.Where(spot => !spot.IsKey)];

    private static List<(string, int)> Rows(Chart chart) =>
        [.. Spots(chart).GroupBy(spot => spot.Row).Select(row => (row.Key, row.Count()))];
}
