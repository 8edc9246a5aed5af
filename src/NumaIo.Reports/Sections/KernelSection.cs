using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Text;
using NumaIo.Reports.Charts;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Sections;

/// <summary>Kernel time by module, for each sweep that was traced.</summary>
internal static class KernelSection
{
    /// <summary>Keeps the report small enough to mail.</summary>
    public const int MostSweeps = 8;

    private const int MostModules = 12;

    public static Section? Of(CampaignAnalysis analysis, bool withCharts)
    {
        var traced = Traced(analysis);
        var sweeps = traced
            .Take(MostSweeps)
            .Select(sweep => new
            {
                Title = sweep.Subject,
                Chart = withCharts ? sweep.ToChart(analysis.Record.IsSynthetic) : null,
                Table = Modules(sweep),
                Flames = Ends(sweep).Select(point => Flame(sweep, point)).OfType<FlameGraph>().ToList(),
            })
            .ToList();
        return sweeps.Count == 0
            ? null
            : Section.Of("kernel", "Kernel time", new { Sweeps = sweeps, LeftOut = traced.Count - MostSweeps });
    }

    public static IEnumerable<Chart> Charts(CampaignAnalysis analysis, int mostSweeps = int.MaxValue) =>
        Traced(analysis).Take(mostSweeps).Select(sweep => sweep.ToChart(analysis.Record.IsSynthetic)).OfType<Chart>();

    private static List<ModuleChart> Traced(CampaignAnalysis analysis) =>
        [.. Family.Of(analysis).SelectMany(ModuleChart.Of)];

    private static IEnumerable<PointSummary> Ends(ModuleChart sweep) =>
        sweep.Points.Take(1).Concat(sweep.Points.Skip(1).TakeLast(1));

    private static FlameGraph? Flame(ModuleChart sweep, PointSummary point) =>
        FlameGraph.Of(
            $"{sweep.Along.Label(point)}: {Display.Brief(point.KernelTime!.Total)} µs per I/O",
            point.KernelTime,
            sweep.Colour
        );

    private static Table Modules(ModuleChart sweep) =>
        Table.Of<string>(
            KernelTime.Largest(Ends(sweep).Select(point => point.KernelTime!), MostModules),
            [
                ("Module", module => module),
                .. Ends(sweep)
                    .Select(point =>
                        (
                            $"µs per I/O, {sweep.Along.Label(point)}",
                            (Func<string, Cell>)(module => Cell.Number(point.KernelTime![module].MicrosecondsPerIo, 2))
                        )
                    ),
                ("What it is", module => KernelModule.Named(module)?.Is),
            ]
        );
}
