using System.Text;
using NumaIo.Analysis;
using NumaIo.Model;
using NumaIo.Reports.Charts;
using NumaIo.Reports.Sections;

namespace NumaIo.Reports;

/// <param name="Name">A plain file name that ends in .svg or .png, safe on every OS and unique in its set.</param>
public sealed record ChartFile(string Name, byte[] Bytes);

/// <summary>Every chart of the report as a file, each drawn when it is asked for.</summary>
public static class ChartFiles
{
    public static IEnumerable<ChartFile> Render(CampaignAnalysis analysis) => Render(All(analysis));

    internal static IEnumerable<ChartFile> Render(IEnumerable<Chart> charts) =>
        ChartPainter.Problem is { } problem
            ? throw new NumaIoException("charts-unavailable", problem, ExitCode.Failed)
            : charts.SelectMany(Files);

    private static IEnumerable<Chart> All(CampaignAnalysis analysis) =>
        [
            .. ChartSet.Of(analysis).All,
            .. TuningSection.Charts(analysis),
            .. MemorySection.Charts(analysis),
            .. SteadyStateSection.Charts(analysis),
            .. KernelSection.Charts(analysis),
            .. OverTimeSection.Charts(analysis),
            .. SoakSection.Charts(analysis),
            .. TailSection.Charts(analysis),
        ];

    private static IEnumerable<ChartFile> Files(Chart chart, int position)
    {
        var name = $"{position + 1:00}-{chart.FileName}";
        yield return new(name + ".svg", Encoding.UTF8.GetBytes(ChartPainter.Svg(chart)));
        yield return new(name + ".png", ChartPainter.Png(chart));
    }
}
