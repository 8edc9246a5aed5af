using System.Text;
using System.Xml.Linq;
using NumaIo.Reports;
using NumaIo.Reports.Charts;
using SkiaSharp;

namespace NumaIo.Tests.Reports;

public class ChartFilesTests
{
    [Fact]
    public void Every_chart_is_an_svg_and_a_png_under_a_plain_name_of_its_own()
    {
        var files = ChartFiles.Render(SampleRecords.NamedThroughout("../a<b>&\0日本😀").Analysed()).ToList();
        Assert.Equal(20, files.DistinctBy(file => file.Name).Count());
        Assert.All(files, file => Assert.Matches(@"\A[a-z0-9-]+\.(svg|png)\z", file.Name));
        Assert.All(files.Chunk(2), pair =>
        {
            var svg = XElement.Parse(Encoding.UTF8.GetString(pair[0].Bytes));
            using var png = SKBitmap.Decode(pair[1].Bytes);
            Assert.Contains("../a<b>&", svg.Value);
            Assert.Contains("synthetic data", svg.Value);
            Assert.Equal(2 * (int)svg.Attribute("width")!, png.Width);
        });
    }

    [Fact]
    public void A_png_has_ink_where_its_title_is_and_a_white_ground()
    {
        using var png = SKBitmap.Decode(ChartFiles.Render(SampleRecords.Small().Analysed()).ElementAt(1).Bytes);
        Assert.Contains(Enumerable.Range(28, 140), x => png.GetPixel(x, 40).Red < 80);
        Assert.All([png.GetPixel(2, 2), png.GetPixel(2, png.Height - 2)], corner => Assert.Equal(SKColors.White, corner));
    }

    [Fact]
    public void The_total_chart_starts_at_zero_and_reaches_the_ideal()
    {
        var texts = Texts(ChartSet.Of(SampleRecords.Small().Analysed()).Lead!);
        Assert.Subset(texts.ToHashSet(), new HashSet<string> { "Total IOPS", "0", "4M", "1", "2", "4", "8", "Drives", "linear ideal" });
    }

    [Fact]
    public void The_matrix_has_each_drive_from_each_node()
    {
        var cells = Texts(Assert.Single(ChartSet.Of(SampleRecords.EachNode().Analysed()).Nodes)).Where(text => text.EndsWith('K'));
        Assert.Equal(["500K", "410K", "410K", "410K", "410K", "500K", "410K", "410K"], cells);
    }

    [Fact]
    public void The_topology_numbers_each_pinned_core_and_its_drive()
    {
        var texts = Texts(Assert.Single(ChartSet.Of(SampleRecords.Small().Analysed()).Topology));
        Assert.Equal(["1", "1", "1", "1", "5", "5", "5", "5", "1", "S1", "5", "S5", "Node 1"], texts.Skip(2).Take(13));
    }

    [Fact]
    public void Latency_is_drawn_against_iops_only_when_depth_is_swept()
    {
        Assert.Empty(ChartSet.Of(SampleRecords.Small().Analysed()).Depth);
        Assert.Equal(
            ["Latency against IOPS, 24 drives", "Latency against IOPS, 1 drive"],
            ChartSet.Of(SampleRecords.Large(depths: 2).Analysed()).Depth.Select(chart => chart.Title));
    }

    private static List<string> Texts(Chart chart) =>
        [.. XElement.Parse(ChartPainter.Svg(chart)).Descendants().Where(element => element.Name.LocalName == "text").Select(text => text.Value)];
}
