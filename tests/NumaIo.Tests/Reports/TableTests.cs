using NumaIo.Analysis.Validation;
using NumaIo.Reports.Charts;
using NumaIo.Reports.Html;
using NumaIo.Reports.Points;
using NumaIo.Reports.Sections;
using NumaIo.Tests.Snapshots;
using NumaIo.Tests.Streams;
using NumaIo.Tests.Validation;

namespace NumaIo.Tests.Reports;

public class TableTests
{
    [Fact]
    public void A_column_that_is_the_same_in_every_row_is_said_once()
    {
        var table = Table.Of<int>(
            [1, 2],
            ("Drive", row => $"S{row}"),
            ("Model", _ => "X"),
            ("Stall", _ => Cell.Number(null))
        );

        Assert.Equal(["Drive"], Headings(table));
        Assert.Equal([new SharedValue("Model", "X")], table.Shared);
    }

    [Theory]
    [InlineData(1)]
    [InlineData(2)]
    public void One_row_or_rows_all_alike_keep_their_columns(int rows) =>
        Assert.Equal(["A", "B"], Headings(Table.Of(Enumerable.Range(0, rows), ("A", _ => "a"), ("B", _ => "b"))));

    [Theory]
    [InlineData(VerdictResult.Pass, false)]
    [InlineData(VerdictResult.Inconclusive, true)]
    [InlineData(VerdictResult.Fail, true)]
    public void A_verdict_that_every_row_has_keeps_its_column_unless_it_is_a_pass(VerdictResult result, bool kept)
    {
        var table = Table.Of<int>(
            [1, 2],
            ("Drive", row => $"S{row}"),
            ("Verdict", _ => Cell.Graded(result, VerdictResult.Inconclusive))
        );

        Assert.Equal(kept, Headings(table).Contains("Verdict"));
    }

    [Fact]
    public void Points_are_laid_out_by_what_was_swept_and_the_rest_is_said_for_each_workload()
    {
        var lab = new Lab
        {
            Keys = """ "driveCounts": 1, "solo": false """,
            Workloads =
                """[ { "name": "small", "queueDepth": [64, 8] }, { "name": "large", "blockSize": "128KiB" } ]""",
        };

        var layout = new PointLayout(lab.Analysis);

        Assert.Equal(
            ["large · depth 32 · 1 drive", "small · depth 8 · 1 drive", "small · depth 64 · 1 drive"],
            layout
                .Points.Select(point => point.Point)
                .Where(point => point.Id.EndsWith("x1", StringComparison.Ordinal))
                .OrderBy(point => point.Workload.Name)
                .Select(layout.Name)
        );
        Assert.Equal("4KiB random reads, 4 threads", layout.Workloads.ToDictionary()["small"]);
        Assert.Equal("128KiB random reads, 4 threads at depth 32", layout.Workloads.ToDictionary()["large"]);
    }

    [Fact]
    public void A_point_with_streams_shows_each_stream_on_each_drive()
    {
        var analysis = new StreamLab().Analysis;

        var text = VisibleText.Of(PointsSection.Of(analysis, new(analysis), ChartSet.None)!.Body.Html);

        Assert.Matches(@"S2 \| reader \| 2,000 \|.*\nS2 \| writer \| 100,000 \|", text);
    }

    [Fact]
    public void Past_the_limit_the_headlines_point_keeps_its_drives_and_the_others_say_where_theirs_are()
    {
        var analysis = SampleRecords.Small().Analysed();

        var points = PointsSection
            .Of(analysis, new(analysis), ChartSet.None, mostDriveRows: 10)!
            .Body.Html.Split("<dialog")[1..];

        Assert.Equal(
            [false, true, false, true],
            points.Select(point => point.Contains("<h4>Drives", StringComparison.Ordinal))
        );
        Assert.Equal(
            [true, false, true, false],
            points.Select(point => point.Contains("--by drive", StringComparison.Ordinal))
        );
    }

    [Fact]
    public void One_drive_alone_has_no_columns_of_scaling()
    {
        var analysis = SampleCampaigns.Depth().Analysed();

        var table = PointsSection.Of(analysis, new(analysis), ChartSet.None)!.Body.Html;

        Assert.DoesNotMatch("Efficiency|IOPS per drive", table);
    }

    private static List<string> Headings(Table table) => [.. table.Headings.Select(heading => heading.Text)];
}
