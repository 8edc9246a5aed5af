using NumaIo.Analysis.Figures;
using NumaIo.Memory;
using NumaIo.Model;
using NumaIo.Model.Memory;
using NumaIo.Model.Results;
using NumaIo.Planning.Scheduling;

namespace NumaIo.Runner.Steps;

/// <summary>Measures memory and commits it, failed or not.</summary>
internal static class MeasureMemory
{
    public static void Run(RunContext context, MemoryWork work, CancellationToken cancel)
    {
        var step = new MemoryStep { NumaProfile = context.Situation.Plan.NumaProfile, StartedAt = DateTimeOffset.UtcNow };
        try
        {
            step = step with { Result = MemoryBenchmark.Run(context.Situation.Machine, work.Options, cancel) };
        }
        catch (NumaIoException failure)
        {
            step = step with { Failure = failure.Message };
        }

        context.Commit(step, []);
        if (step.Result is not { } result)
        {
            context.Warn($"Memory could not be measured. {step.Failure}");
            return;
        }

        if (result.Bandwidth.FirstOrDefault(figure => figure is { Scope: MemoryScope.Machine, Operation: MemoryOperation.Triad }) is { } triad)
        {
            context.Say($"      Triad on all cores: {Scores.Show(triad.GbPerSecond.Average())} GB/s");
        }

        foreach (var warning in result.Skipped.Select(skipped => $"Skipped {skipped.What}. {skipped.Reason}").Concat(result.Warnings))
        {
            context.Warn(warning);
        }
    }
}
