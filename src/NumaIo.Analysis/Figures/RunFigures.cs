using NumaIo.Model.Metrics;
using NumaIo.Model.Results;

namespace NumaIo.Analysis.Figures;

/// <summary>The totals of one run: rates add, and means are weighted by count. A total is null unless every drive has its part.</summary>
public static class RunFigures
{
    public static double? Iops(this RunStep run) => Sum(run, measurement => measurement.Iops);

    public static double? MeanLatencyMs(this RunStep run) => run.Figure(MetricTable.MeanLatency);

    public static double? Figure(this RunStep run, Metric metric) =>
        metric.Merge switch
        {
            Merge.Sum => Sum(run, metric.Read!),
            Merge.MeanPerIo => PerIo(run, Sum(run, measurement => metric.Read!(measurement) * measurement.Iops)),
            Merge.Percentile => run.Latency?.PercentileMs(metric.Percentile)
                ?? run.ReportedTotal(metric)
                ?? WorstDrive(run, metric),
            Merge.KernelTime => run.KernelMicrosecondsPerIo(),
            Merge.NetKernelTime => NetKernelMicrosecondsPerIo(run),
            _ => null,
        };

    internal static double? ReportedTotal(this RunStep run, Metric metric) =>
        run.Imported?.Total is { } total ? metric.Read!(total) : null;

    public static MachineCpu? MachineCpu(this RunStep run) =>
        run.Cpu is { Count: > 0 } cpus
            ? new(cpus.Average(cpu => cpu.User), cpus.Average(cpu => cpu.Kernel), cpus.Count)
            : run.Imported?.Cpu;

    public static double? KernelMicrosecondsPerIo(this RunStep run) =>
        run.MachineCpu() is { } cpu ? PerIo(run, cpu.Kernel * cpu.Count / 100 * 1e6) : null;

    /// <summary>All drives' IOPS, for the seconds that every drive reported.</summary>
    public static IReadOnlyList<double> IopsSeries(this RunStep run)
    {
        var series = Parts(run).Select(part => part?.IopsSeries ?? []).ToList();
        var seconds = series.Count == 0 ? 0 : series.Min(values => values.Count);
        return [.. Enumerable.Range(0, seconds).Select(second => series.Sum(values => values[second]))];
    }

    // An idle machine that spent more than the loaded one was not idle.
    private static double? NetKernelMicrosecondsPerIo(RunStep run) =>
        run.KernelMicrosecondsPerIo() - PerIo(run, run.IdleKernelCpus * 1e6) is > 0 and var net ? net : null;

    private static double? WorstDrive(RunStep run, Metric metric)
    {
        var values = run
            .Drives.Select(drive => drive.Measurement is { } measured ? metric.Read!(measured) : null)
            .ToList();
        return values.Contains(null) ? null : values.Max();
    }

    private static double? PerIo(RunStep run, double? perSecond) =>
        run.Iops() is > 0 and var iops ? perSecond / iops : null;

    private static double? Sum(RunStep run, Func<Measurement, double?> part) =>
        Parts(run).Aggregate((double?)0, (sum, measurement) => sum + (measurement is null ? null : part(measurement)));

    internal static IEnumerable<Measurement?> Parts(RunStep run) =>
        run.Imported?.Total is { } total ? [total] : run.Drives.Select(drive => drive.Measurement);
}
