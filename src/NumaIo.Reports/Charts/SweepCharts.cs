using NumaIo.Analysis.Figures;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Metrics;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;

namespace NumaIo.Reports.Charts;

/// <summary>The charts of one workload against drive count, with a line for each NUMA profile and placement.</summary>
internal sealed class SweepCharts
{
    public const string OverTimeTitle = "IOPS over time";

    private readonly IReadOnlyList<Sweep> sweeps;
    private readonly Func<Sweep, int> style;
    private readonly bool ideal;
    private readonly string noun;

    /// <param name="style">Gives a profile and placement the same colour and marker in every chart.</param>
    public SweepCharts(IReadOnlyList<Sweep> sweeps, Func<Sweep, int> style)
    {
        (this.sweeps, this.style) = (sweeps, style);
        ideal = !Points.Any(point => point.SharesOneDevice);
        noun = Labels.Noun(sweeps[0].Points[0].Point);
    }

    private Workload Workload => sweeps[0].Workload;

    private IEnumerable<PointSummary> Points => sweeps.SelectMany(sweep => sweep.Points);

    private bool HasIdeal => ideal && Points.Any(point => point.DriveCount > 1 && point.IdealIops is not null);

    private string Whiskers =>
        Points.Max(point => point.Runs.Count) switch
        {
            < 2 => "One run a point, so noise is unknown.",
            2 => "Whiskers are 95% intervals, which are wide with only two repeats.",
            _ => "Whiskers are 95% intervals over repeats.",
        };

    private Chart? Total() =>
        AgainstCount("Total IOPS", "IOPS", point => Of(point.DriveCount, point.Iops), point => point.IdealIops)
            .ToChart(Labels.Of(Workload), (HasIdeal ? "Dashed is linear scaling. " : "") + Whiskers);

    public IEnumerable<Chart?> All()
    {
        var subject = Labels.Of(Workload);
        yield return Total();
        yield return AgainstCount($"IOPS per {noun}", "IOPS", PerDrive, point => point.IdealIops / point.DriveCount)
            .ToChart(
                subject,
                $"The mean over the {noun}s of each point." + (ideal ? " Linear scaling keeps it level." : "")
            );
        yield return AgainstCount("Throughput", "MiB/s", point => Of(point.DriveCount, point.MibPerSecond))
            .ToChart(subject, $"All {noun}s together. {Whiskers}");
        var byKernel = Lines(sweep => sweep.Points.Select(point => Of(point.KernelCpus, point.Iops)));
        yield return new LineChart(
            "IOPS against kernel CPU time",
            "Kernel time, as fully busy CPUs",
            "IOPS",
            byKernel
        ).ToChart(
            subject,
            $"One marker for each {noun} count. A line that bends right spends more kernel time for each I/O gained."
        );
        yield return AgainstCount("Kernel time per I/O", "µs per I/O", point =>
                Of(point.DriveCount, point.KernelMicrosecondsPerIo)
            )
            .ToChart(
                subject,
                "All kernel time of the machine over all I/Os. A rise means that each I/O costs more as the load grows."
            );
        yield return AgainstCount("Mean latency", "ms", point => Of(point.DriveCount, point.MeanLatencyMs))
            .ToChart(subject, "Weighted by I/O count. It includes the time spent queued at this depth.");
        yield return AgainstCount("99th percentile latency", "ms", point =>
                Of(point.DriveCount, point[MetricTable.P99])
            )
            .ToChart(
                subject,
                string.Join(
                    ' ',
                    Points.Select(point => point.P99Basis).OfType<PercentileBasis>().Distinct().Select(Bases.Explain)
                )
            );
        yield return AgainstCount("Load on the pinned CPUs", "% busy", PinnedLoad)
            .ToChart(
                subject,
                "Kernel and user time, as the mean over the CPUs that run the load. Near 100% they have no room left."
            );
        yield return OverTime()
            .ToChart(
                subject,
                $"The first counted run at the highest {noun} count. In a long run, a band reaches from the lowest second to the highest."
            );
    }

    private static Mark? Of(double? x, Estimate? y) => x is null || y is null ? null : new(x.Value, y.Mean, y.Margin);

    private static Mark? PinnedLoad(PointSummary point) =>
        point.PinnedKernelPercent + point.PinnedUserPercent is { } busy ? new(point.DriveCount, busy) : null;

    private static Mark? PerDrive(PointSummary point) =>
        point.Iops is { } iops
            ? new(point.DriveCount, iops.Mean / point.DriveCount, iops.Margin / point.DriveCount)
            : null;

    private List<Line> Lines(Func<Sweep, IEnumerable<Mark?>> marks) =>
        [.. sweeps.Select(sweep => new Line(Labels.Of(sweep), style(sweep), [.. marks(sweep).OfType<Mark>()]))];

    private LineChart AgainstCount(
        string title,
        string unit,
        Func<PointSummary, Mark?> mark,
        Func<PointSummary, double?>? linear = null
    )
    {
        var lines = Lines(sweep => sweep.Points.Select(mark));
        if (ideal && linear is not null)
        {
            lines =
            [
                .. lines.Zip(sweeps, (line, sweep) =>
                    line with
                    {
                        Ideal =
                        [
                            .. sweep
                                .Points.Where(point => linear(point) is not null)
                                .Select(point => new Mark(point.DriveCount, linear(point)!.Value)),
                        ],
                    }
                ),
            ];
        }

        return new(title, Labels.CountHeading(Points.First().Point), unit, lines) { CountsOnX = true };
    }

    private LineChart OverTime()
    {
        var runs = (
            from sweep in sweeps
            from last in sweep.Points.Where(point => point.Runs.Count > 0).TakeLast(1)
            select (Sweep: sweep, last.DriveCount, Series: last.Runs[0].IopsSeries())
        ).ToList();
        var unit = Envelope.UnitFor(runs.Max(run => (int?)run.Series.Count) ?? 0);
        var lines = runs.ConvertAll(run => new Line(
            Labels.Join(Labels.Of(run.Sweep), Display.Count(run.DriveCount, noun)),
            style(run.Sweep),
            Envelope.Of([run.Series], unit.Seconds)
        ));
        return new(OverTimeTitle, $"{unit.Name} into the measured window", "IOPS", lines) { Dense = true };
    }
}
