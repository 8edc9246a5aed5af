using System.Diagnostics;
using NumaIo.Analysis.Investigating;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Planning.Investigating;
using NumaIo.Planning.Scheduling;
using NumaIo.Platform.Recording;
using NumaIo.Runner.Planning;
using NumaIo.Runner.Requests;
using NumaIo.Runner.Safety;
using NumaIo.Runner.Steps;

namespace NumaIo.Runner;

/// <summary>Carries out the experiments of a complete campaign. It leaves the folder's status alone, so a kill here cannot undo a verdict.</summary>
public static class InvestigationRun
{
    /// <summary>The runs that an experiment takes as a rule, for the estimate of the time left.</summary>
    private const int UsualRuns = 6;

    /// <returns>False when it was stopped.</returns>
    public static bool Execute(Admission admitted, int budgetSeconds, IRunObserver console, CancellationToken cancel)
    {
        var results = admitted.Results;
        if (results.Read() is not { State: CampaignState.Complete } record)
        {
            return true;
        }

        var observer = new LoggedObserver(console, results);
        var situation = admitted.Preparation.Situation with { Earlier = record.Steps };
        var investigation = Investigation.Of(record, situation.Machine, situation.Plan);
        if (investigation.Obstacle is { } obstacle)
        {
            observer.Warn($"Nothing was tested. {obstacle}");
            return true;
        }

        if (TraceRecording.RemoveLeftover() is { } leftover)
        {
            observer.Warn(leftover);
        }

        using var stop = CancellationTokenSource.CreateLinkedTokenSource(cancel);
        using var stopWatcher = new StopRequestWatch(results, stop);
        using var scratch = new ScratchFiles(results);
        var context = new RunContext(
            admitted.Request,
            admitted.Host,
            admitted.Preparation.Engine,
            results,
            scratch,
            admitted.RecordBoot(),
            situation,
            observer
        );
        try
        {
            Work(admitted, investigation, budgetSeconds, context, scratch, observer, stop.Token);
            return true;
        }
        catch (OperationCanceledException)
        {
            results.ThrowIfGone();
            return false;
        }
        finally
        {
            results.RemoveProgress();
        }
    }

    private static void Work(
        Admission admitted,
        Investigation investigation,
        int budgetSeconds,
        RunContext context,
        ScratchFiles scratch,
        LoggedObserver observer,
        CancellationToken cancel
    )
    {
        var runSeconds = investigation.Timing.Warmup + investigation.Timing.Duration;
        var each = Preparation.SecondsFor(runSeconds, admitted.Preparation.Engine);
        var earlier = context.Situation.Earlier.OfType<RunStep>().Count(run => run.Purpose == RunPurpose.Experiment);
        var clock = new Stopwatch();
        for (var done = earlier; ; )
        {
            cancel.ThrowIfCancellationRequested();
            admitted.Results.ThrowIfGone();

            // Earlier commands are charged the planned time of their runs. This one is charged the real time, if that is more.
            var left = budgetSeconds - Math.Max(done * each, (earlier * each) + clock.Elapsed.TotalSeconds);
            var history = context.Situation.History.ToList();
            switch (investigation.Next(history, (int)(left / each)))
            {
                case DecisionWork { Decision: var decision }:
                    context.Commit(decision with { StartedAt = DateTimeOffset.UtcNow }, []);
                    observer.Say(Describe(decision));
                    break;
                case MeasureWork run:
                    foreach (var file in run.Point.Drives.Select(drive => drive.Target).Where(scratch.IsMissing))
                    {
                        observer.Say($"Filling {file.Path} ({Display.Size(file.SizeBytes!.Value)})");
                        scratch.Create(file, cancel);
                    }

                    clock.Start();
                    var forecast = investigation.Forecast(history);
                    var runs = Math.Clamp(forecast.Count * UsualRuns, 1, (int)(left / each));
                    var activity = forecast is [var experiment, ..]
                        ? $"trying {experiment.Change}: {run.Point.Id.Split('/')[^1]} {run.Repeat}"
                        : run.Describe();
                    observer.Began(new(activity, done, done + runs, Math.Round(runs * each), DateTimeOffset.UtcNow));
                    Measure.Run(context, run, cancel);
                    done++;
                    break;
                default:
                    return;
            }
        }
    }

    private static string Describe(Step decision) =>
        decision switch
        {
            ExperimentStep step => Trail.Sentence(step),
            ConclusionStep { Status: not FindingStatus.Suspected } step => $"{step.Finding} is {step.Status.Word()}.",
            _ => "The budget is spent.",
        };
}
