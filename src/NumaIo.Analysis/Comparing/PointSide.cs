using NumaIo.Analysis.Figures;
using NumaIo.Model.Metrics;

namespace NumaIo.Analysis.Comparing;

/// <summary>One folder's repeats of a point, as the samples of each figure.</summary>
internal sealed class PointSide(PointSummary point, string name)
{
    private readonly List<Latencies?> _latencies = [.. point.Runs.Select(run => run.LatencyMs())];

    public bool IsMixed => point.LatencyMs is { Read: not null, Write: not null };

    public long InFlight =>
        point.Point.Workload.PerStream().Sum(part => (long)(part.Known.Threads ?? 1) * (part.Known.QueueDepth ?? 1))
        * point.DriveCount;

    public Estimate? Figure(Metric metric)
    {
        if (!metric.IsDetail)
        {
            // A merged percentile has no repeats to tell its noise from.
            return metric.Merge == Merge.Percentile
                ? Estimate.Of(point.Runs.Select(run => run.Figure(metric)))
                : point[metric];
        }

        if (metric == MetricTable.Consistency)
        {
            return Estimate.Of(
                point.Runs.Select(run =>
                    Least([
                        .. run.Drives.Select(drive =>
                            drive.Measurement is { } measured ? metric.Read!(measured) : null
                        ),
                    ])
                )
            );
        }

        // Repeats that are each too short may support it together.
        return InEveryRepeat(metric)
            ? Estimate.Of(_latencies.Select(metric.In))
            : Estimate.Of([metric.In(point.LatencyMs)]);
    }

    /// <summary>The I/Os behind each sample of a percentile.</summary>
    public IEnumerable<IoCount?> Counts(Metric metric)
    {
        if (metric.IosNeeded is null)
        {
            return [];
        }

        return metric.IsDetail && !InEveryRepeat(metric) && metric.In(point.LatencyMs) is not null
            ? [new(point.LatencyMs![metric.Direction]!.Support ?? 0, null)]
            : point.Runs.Zip(_latencies, (run, latencies) => IoCount.OfRun(metric, run, latencies));
    }

    public string? Shortfall(Metric metric) =>
        IoCount.Shortfall(metric, Counts(metric)) is { } shortfall ? $"In the {name} folder, {shortfall}." : null;

    /// <summary>Null when it has the figure.</summary>
    public string? WhyLacking(Metric metric) =>
        Figure(metric) is null ? Shortfall(metric) ?? $"The runs of the {name} folder gave no {metric.Label}." : null;

    /// <summary>The worst drive's percentile and that of all drives together are different things.</summary>
    public bool IsWorstDrive(Metric metric)
    {
        if (metric.IosNeeded is null)
        {
            return false;
        }

        var basis = metric.IsDetail ? point.LatencyMs?.Basis : point.Figures[metric].Basis;
        return basis == PercentileBasis.WorstStream
            || (basis is PercentileBasis.WorstDrive or PercentileBasis.SoakParts && point.DriveCount > 1);
    }

    private static double? Least(List<double?> drives) => drives.Contains(null) ? null : drives.Min();

    private bool InEveryRepeat(Metric metric) => _latencies.TrueForAll(latencies => metric.In(latencies) is not null);
}
