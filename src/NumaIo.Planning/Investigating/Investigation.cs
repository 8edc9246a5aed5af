using NumaIo.Analysis;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Model.Results;
using NumaIo.Planning.Points;
using NumaIo.Planning.Scheduling;

namespace NumaIo.Planning.Investigating;

/// <summary>The source of experiments. The next one follows from the campaign, the machine and the committed steps.</summary>
public sealed class Investigation
{
    public const int DefaultBudgetSeconds = 600;

    private readonly Subject? _subject;
    private readonly List<MeasureWork> _traces = [];

    private Investigation(CampaignRecord record, Func<Point, Point?> asRunNow, Machine? machine)
    {
        var sweep = CampaignAnalysis.Of(record.WithoutInvestigation());
        var point = sweep.Lead is { } lead ? asRunNow(lead.Point) : null;
        machine ??= sweep.Lead?.Machine;

        // Writes need longer to get past a drive's cache.
        var (warmup, duration) = point?.Workload.Writes == true ? (10, 10) : (2, 3);
        var own = record.Campaign.TimingOf(point?.Workload ?? new() { Name = "" });
        Timing = record.Manifest.Imported
            ? (warmup, duration)
            : (Math.Min(warmup, own.WarmupSeconds), Math.Min(duration, own.DurationSeconds));
        if (record.Campaign.Tuning is not null)
        {
            Obstacle = "The folder holds a search, which suspects no limit. Investigate the folder of a run.";
        }
        else if (point is null || machine is null)
        {
            Obstacle = "No run that counts was made with the machine as it is now, so there is nothing to test.";
        }
        else if (point.Workload.Streams is not null)
        {
            Obstacle =
                $"Workload {point.Workload.Name} has streams, and an experiment changes one load. Measure a stream as a workload of its own, and investigate that.";
        }
        else if (sweep.Lead!.Point.Workload.Rate is not null && !record.Manifest.Imported)
        {
            Obstacle =
                "The load had a rate, which would hide what an experiment gains. Measure with \"unlimited\" among its rates.";
        }
        else if (record.Campaign.Paces(sweep.Lead.Point.Workload))
        {
            Obstacle = "The load was paced, so its limit is the pace. Measure without the rate limit or think time.";
        }
        else
        {
            _subject = new Subject(sweep, point, machine);
            var fewest = sweep.Sweeps.FirstOrDefault(line => line.Points.Contains(sweep.Lead))?.Points[0].Point;
            _traces =
            [
                .. new[] { fewest is null ? null : asRunNow(fewest), point }
                    .OfType<Point>()
                    .DistinctBy(end => end.Id)
                    .Select(end => TraceSource.For(record.Campaign, end)),
            ];
        }
    }

    /// <summary>Why there are no experiments. Null when there can be.</summary>
    public string? Obstacle { get; }

    /// <summary>The point that is tested: the headline's, among those of one NUMA profile.</summary>
    public Point? Point => _subject?.Point;

    public (int Warmup, int Duration) Timing { get; }

    /// <summary>For the machine as it is now.</summary>
    public static Investigation Of(CampaignRecord record, Machine machine, Plan plan) =>
        new(
            record with
            {
                Steps =
                [
                    .. record.Steps.Where(step => step is not RunStep run || run.Point.NumaProfile == plan.NumaProfile),
                ],
            },
            lead => plan.Points.FirstOrDefault(point => point.Id == lead.Id),
            machine
        );

    /// <summary>For listing only, on the machine that the folder describes. What an imported run does not tell takes its default.</summary>
    public static Investigation AsRecorded(CampaignRecord record) =>
        new(record, lead => lead with { Workload = Runnable(lead.Workload) }, machine: null);

    /// <summary>The experiments that are still to come, if each suspicion proves right.</summary>
    public IReadOnlyList<Experiment> Forecast(IReadOnlyList<Step> history) =>
        [.. Replay(history)?.Open.Select(trial => trial.Experiment) ?? []];

    /// <param name="runsAllowed">How many more runs the budget has room for.</param>
    /// <returns>Null when all is done, or the budget is spent.</returns>
    public Work? Next(IReadOnlyList<Step> history, int runsAllowed)
    {
        var inquiry = Replay(history);
        if (inquiry?.Due is { } conclusion)
        {
            return new DecisionWork(conclusion) { Seconds = 0 };
        }

        if (inquiry?.Open.FirstOrDefault() is not { } trial)
        {
            return NextTrace(history, runsAllowed);
        }

        if (trial.Decide() is { } decision)
        {
            return new DecisionWork(decision) { Seconds = 0 };
        }

        if (trial.RunsLeft <= runsAllowed)
        {
            return new MeasureWork(trial.Next.Point, trial.Next.Tries + 1)
            {
                Purpose = RunPurpose.Experiment,
                Timing = Timing,
                Seconds = Timing.Warmup + Timing.Duration,
            };
        }

        var stop = new ConclusionStep
        {
            PointId = Point!.Id,
            Finding = trial.Experiment.Finding ?? "",
            Status = FindingStatus.Suspected,
            Experiments = [trial.Experiment.Id],
        };
        return history.OfType<ConclusionStep>().Any(step => step.Slot() == stop.Slot())
            ? null
            : new DecisionWork(stop) { Seconds = 0 };
    }

    private static Workload Runnable(Workload workload)
    {
        var (known, defaults) = (workload.Known, new Workload { Name = "" });
        return workload with
        {
            Reported = null,
            Span = workload.Reported is null ? workload.Span : null,
            BlockSize = known.BlockSize ?? defaults.BlockSize,
            Threads = known.Threads ?? defaults.Threads,
            QueueDepth = known.QueueDepth ?? defaults.QueueDepth,
        };
    }

    // Traces at the lowest and the highest count name the module that grew. Where one could not be recorded, no other is tried.
    private MeasureWork? NextTrace(IReadOnlyList<Step> history, int runsAllowed)
    {
        var contended =
            _subject?.Finding(KernelCostRisingRule.Id) is { Severity: > Severity.Info }
            || history.Any(step =>
                step is ConclusionStep { Finding: KernelCostRisingRule.Id, Status: FindingStatus.Confirmed }
            );
        var traced = history.OfType<RunStep>().Where(run => run.Purpose == RunPurpose.Trace).ToList();
        if (!contended || traced.LastOrDefault()?.TraceFailure is not null)
        {
            return null;
        }

        var lacking = _traces.FindAll(work => !traced.Exists(run => run.Point.Id == work.Point.Id));
        var runs = lacking.Sum(work => Math.Ceiling(work.Seconds / (Timing.Warmup + Timing.Duration)));
        return runs <= runsAllowed ? lacking.FirstOrDefault() : null;
    }

    private Inquiry? Replay(IReadOnlyList<Step> history)
    {
        if (_subject is null)
        {
            return null;
        }

        var inquiry = new Inquiry(_subject, history);
        Triage.Run(inquiry);
        return inquiry;
    }
}
