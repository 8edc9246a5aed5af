using NumaIo.Model.Machines;
using NumaIo.Model.Metrics;
using NumaIo.Model.Points;
using NumaIo.Model.Results;

namespace NumaIo.Analysis.Figures;

/// <summary>Turns the runs of one point into its figures.</summary>
internal static class PointSummariser
{
    public static PointSummary Summarise(IReadOnlyList<RunStep> all, Machine? machine)
    {
        var point = all[^1].Point;
        var runs = all.Where(run => run.Counts).ToList();
        var figures = MetricTable.OfRuns.ToDictionary(metric => metric, metric => OfRuns(metric, runs));

        return new PointSummary
        {
            Point = point,
            Machine = machine,
            Runs = runs,
            FailedRuns = [.. all.Where(run => !run.Counts)],
            Drives = [.. point.Drives.Select((drive, position) => Summarise(drive, position, all))],
            Figures = figures,
            LatencyMs = TailFigures.LatencyMs(runs)?.WithMean(figures[MetricTable.MeanLatency].Value?.Mean),
            PinnedKernelPercent = runs.Average(run => PinnedMean(run, cpu => cpu.Kernel)),
            PinnedUserPercent = runs.Average(run => PinnedMean(run, cpu => cpu.User)),
            MachineKernelPercent = runs.Average(run => run.MachineCpu()?.Kernel),
            MachineUserPercent = runs.Average(run => run.MachineCpu()?.User),
            Cpu = MeanCpuUsage(runs.Select(run => run.Cpu)),
        };
    }

    private static DriveSummary Summarise(PlacedTarget drive, int position, IReadOnlyList<RunStep> all)
    {
        // By position, since a scratch file's path changes when its folder is moved.
        IEnumerable<DriveResult> ResultsIn(IEnumerable<RunStep> runs) =>
            runs.SelectMany(run => run.Drives.Skip(position).Take(1));

        var measured = ResultsIn(all.Where(run => run.Counts))
            .Select(result => result.Measurement)
            .OfType<Measurement>()
            .ToList();
        return new DriveSummary(
            drive,
            MetricTable.OfDrives.ToDictionary(
                metric => metric,
                metric => OverRepeats(metric, measured.Select(one => (metric.Read!(one), (double?)one.Iops)))
            ),
            ResultsIn(all).Count(result => result.Failure is not null)
        )
        {
            EngineCpus = measured.Average(one => one.EngineCpus),
            LatencyMs = Latencies
                .Merge(measured.Select(one => one.LatencyMs), PercentileBasis.WorstRun)
                ?.WithMean(WeightedByIos(measured.Select(one => (one.MeanLatencyMs, (double?)one.Iops)))?.Mean),
        };
    }

    private static Estimate? OverRepeats(Metric metric, IEnumerable<(double? Value, double? Iops)> repeats) =>
        metric.Merge switch
        {
            Merge.Sum => Estimate.Of(repeats.Select(repeat => repeat.Value)),
            Merge.Percentile => Estimate.Of([repeats.Max(repeat => repeat.Value)]),
            _ => WeightedByIos(repeats),
        };

    private static Estimate? WeightedByIos(IEnumerable<(double? PerIo, double? Iops)> repeats)
    {
        var known = repeats.Where(repeat => repeat.PerIo is not null && repeat.Iops > 0).ToList();
        return Estimate.Of(known.Select(repeat => repeat.PerIo)) is { } estimate
            ? estimate with
            {
                Mean =
                    known.Sum(repeat => repeat.PerIo!.Value * repeat.Iops!.Value)
                    / known.Sum(repeat => repeat.Iops!.Value),
            }
            : null;
    }

    private static (Estimate? Value, PercentileBasis? Basis) OfRuns(Metric metric, List<RunStep> runs)
    {
        var figure = OverRepeats(metric, runs.Select(run => (run.Figure(metric), run.Iops())));
        if (figure is null || metric.Merge != Merge.Percentile)
        {
            return (figure, null);
        }

        if (
            runs.All(run => run.Latency is not null)
            && LatencyHistogram.Merge(runs.Select(run => run.Latency!)).PercentileMs(metric.Percentile) is { } merged
        )
        {
            return (Estimate.Of([merged]), PercentileBasis.Histogram);
        }

        if (runs[0].Point.Workload.Streams is not null)
        {
            return (figure, PercentileBasis.WorstStream);
        }

        var whole = runs.TrueForAll(run => run.ReportedTotal(metric) is not null);
        return (figure, whole ? PercentileBasis.WorstRun : PercentileBasis.WorstDrive);
    }

    // Each run has its own pinning: a campaign resumed after a restart may number things anew.
    private static double? PinnedMean(RunStep run, Func<CpuUsage, double?> part)
    {
        var pinned = run.Point.Drives.SelectMany(drive => drive.Cpus).ToHashSet();
        return run.Cpu?.Where(cpu => pinned.Contains(new(cpu.Group, cpu.Index))).Average(part);
    }

    internal static List<CpuUsage> MeanCpuUsage(IEnumerable<IReadOnlyList<CpuUsage>?> runs) =>
        [
            .. runs.SelectMany(cpus => cpus ?? [])
                .GroupBy(cpu => (cpu.Group, cpu.Index))
                .Select(samples => new CpuUsage(
                    samples.Key.Group,
                    samples.Key.Index,
                    samples.Average(cpu => cpu.User),
                    samples.Average(cpu => cpu.Kernel),
                    samples.Average(cpu => cpu.Dpc),
                    samples.Average(cpu => cpu.Interrupt)
                )),
        ];
}
