using NumaIo.Analysis.Figures;
using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Planning.Scheduling;
using NumaIo.Platform;
using NumaIo.Runner.Applications;

namespace NumaIo.Runner.Steps;

/// <summary>Carries out one run of an application and commits it, failed or not.</summary>
internal static class RunApplication
{
    private const int MostLines = 8;

    public static void Run(RunContext context, ApplicationWork work, CancellationToken cancel)
    {
        var application = work.Application;
        if (!context.Request.AllowCommands)
        {
            throw new NumaIoException(
                "commands-not-allowed",
                $"The application {application.Name} runs only with --allow-commands.",
                ExitCode.Failed
            );
        }

        var step = new ApplicationStep
        {
            Name = application.Name,
            NumaProfile = context.Situation.Plan.NumaProfile,
            Repeat = work.Repeat,
            StartedAt = DateTimeOffset.UtcNow,
        };
        var copies = ApplicationCopy.Of(application, context.Situation.Machine);
        var (outcomes, seconds) = ApplicationRunner.Run(application, copies, context.Request.ScratchFolder, cancel);
        step = step with
        {
            Seconds = seconds,
            Launches = [.. outcomes.Select(outcome => outcome.Launch)],
            Copies = [.. outcomes.Select(outcome => outcome.Result)],
        };

        var failed = outcomes.FirstOrDefault(outcome => outcome.Result.Failure is not null);
        step = (copies.Count, failed?.Result) switch
        {
            (0, _) => step with { Failure = ApplicationCopy.NoCpus(application) },
            (1, { } copy) => step with { Failure = copy.Failure },
            (_, { } copy) => step with { Failure = $"The copy on {copy.Place} failed. {copy.Failure}" },
            _ => step with
            {
                Score = ScorePicker.Combine(application.Score.Combine, step.Copies.Select(copy => copy.Score!.Value)),
            },
        };
        context.Commit(step, [.. outcomes.Select(outcome => outcome.Output)]);
        if (step.Counts)
        {
            context.Say($"      {Scores.Show(step.Score)} {application.Score.Unit}");
        }
        else
        {
            context.Warn(
                string.Join(
                    '\n',
                    [$"The run failed and is not counted: {step.Failure}", .. failed is null ? [] : Details(failed)]
                )
            );
        }
    }

    private static IEnumerable<string> Details(CopyOutcome failed) =>
        (failed.Result.Output ?? "")
            .Split('\n', StringSplitOptions.RemoveEmptyEntries | StringSplitOptions.TrimEntries)
            .TakeLast(MostLines)
            .Select(line => $"  output:  {line}")
            .Prepend($"  command: {OsConventions.Shell.Command(failed.Launch.Command)}");
}
