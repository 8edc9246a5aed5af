using NumaIo.Analysis.Figures;
using NumaIo.Model.Metrics;
using NumaIo.Model.Points;
using NumaIo.Model.Results;

namespace NumaIo.Analysis.Tuning;

/// <summary>What one search found, for one workload, placement and drive count.</summary>
public sealed class TuningResult
{
    private TuningResult(CampaignRecord record, List<RunStep> runs, List<SearchStep> decisions)
    {
        PointSummary Summarise(IEnumerable<RunStep> same) =>
            PointSummariser.Summarise([.. same], record.BootOf(same.Last())?.Machine);
        Point = runs[0].Point;
        Tried = [.. runs.GroupBy(run => run.Point.Id).Select(Summarise).OrderBy(point => Setting.Of(point.Point).Cost)];
        Decisions = decisions;
        MaxP99Ms = record.Campaign.Tuning?.MaxP99Ms;

        // A search that was given up is open again once it is retried.
        End = decisions.FindLast(step =>
            step.Decision.Ends() && (step.Counts || step.Number > runs[^1].Number && step == decisions[^1])
        );
        if (End?.Decision.Setting is { } winner)
        {
            var own = runs.FindAll(run => run.Counts && Setting.Of(run.Point) == winner);
            var chosenAt = decisions.FindLast(step => step.Decision.Action == SearchAction.Choose)?.Number;
            var fresh = own.FindAll(run => run.Number > chosenAt);
            Best = own.Count == 0 ? null : Summarise(fresh.Count > 0 ? fresh : own);
        }
    }

    /// <summary>One of its points, for the workload, placement and drives that they share.</summary>
    public Point Point { get; }

    /// <summary>Every setting with a run, the cheapest first.</summary>
    public IReadOnlyList<PointSummary> Tried { get; }

    public IReadOnlyList<SearchStep> Decisions { get; }

    /// <summary>Null while the search goes on.</summary>
    public SearchStep? End { get; }

    /// <summary>The winner, from its fresh runs alone if it has any. Null until the search ends with one.</summary>
    public PointSummary? Best { get; }

    public bool IsConfirmed => End?.Decision.Action == SearchAction.Confirm;

    /// <summary>A setting over this limit is neither the best nor in the peak.</summary>
    public double? MaxP99Ms { get; }

    /// <summary>Never less than the winner gave.</summary>
    public double? PeakIops => new[] { End?.Decision.PeakIops, Best?.Iops?.Mean }.Max();

    /// <summary>Of all the drives together. Null when they are not pinned.</summary>
    public int? Cores
    {
        get
        {
            var pinned = Best?.Point.Drives.SelectMany(drive => drive.Cpus).ToHashSet() ?? [];
            return pinned.Count == 0
                ? null
                : Best!.Machine?.Cpus.Where(cpu => pinned.Contains(cpu.Id)).DistinctBy(cpu => cpu.Core).Count();
        }
    }

    public double? IopsPerCore => Best?.Iops?.Mean / Cores;

    /// <summary>Whether only the most threads that could be tried gave the peak.</summary>
    public bool PeakNeedsAllThreads =>
        End?.Decision is { Edge: { } edge } end && end.Plateau.All(setting => setting.Threads == edge.Threads);

    /// <summary>Whether it also took the most depth.</summary>
    public bool PeakNeedsAllDepth =>
        End?.Decision is { Edge: { } edge } end && end.Plateau.All(setting => setting == edge);

    public IEnumerable<RunStep> FailedRuns => Tried.SelectMany(point => point.FailedRuns);

    /// <summary>For <c>run</c>, with the same campaign.</summary>
    public string? Flags =>
        Best?.Point is { Workload: var workload } point
            ? $"--drive-counts {point.Drives.Count} --threads {workload.Threads} --queue-depth {workload.QueueDepth}"
            : null;

    /// <summary>By the mean of its runs, as the search judges it.</summary>
    public bool IsOverLimit(PointSummary tried) => tried.Runs.Average(run => run.Figure(MetricTable.P99)) > MaxP99Ms;

    public static IReadOnlyList<TuningResult> Of(CampaignRecord record)
    {
        var decisions = record.Steps.OfType<SearchStep>().ToLookup(step => step.Subject);
        return
        [
            .. record
                .RunsFor(RunPurpose.Search)
                .GroupBy(run => run.Point.SearchId())
                .Select(runs => new TuningResult(record, [.. runs], [.. decisions[runs.Key]])),
        ];
    }
}
