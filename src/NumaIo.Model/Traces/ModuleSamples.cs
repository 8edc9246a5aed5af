namespace NumaIo.Model.Traces;

/// <summary>One module's busy samples in each context.</summary>
public sealed record ModuleSamples(string Name, SampleCounts Thread, SampleCounts Dpc, SampleCounts Interrupt)
{
    public SampleCounts All => Thread + Dpc + Interrupt;

    /// <summary>The module in which most samples fell comes first.</summary>
    public static IReadOnlyList<ModuleSamples> Of(CpuProfile profile)
    {
        var counts = new Dictionary<(string Module, SampleContext Context), SampleCounts>();
        foreach (var stack in profile.Stacks)
        {
            var (running, innermost) = (profile.ModuleOf(stack), profile.InnermostDriver(stack));
            foreach (var module in profile.FramesOf(stack).Select(frame => frame.Module).Distinct())
            {
                var more = new SampleCounts(
                    module == running ? stack.Samples : 0,
                    module == innermost ? stack.Samples : 0,
                    stack.Samples
                );
                counts[(module, stack.Context)] = counts.GetValueOrDefault((module, stack.Context)) + more;
            }
        }

        return
        [
            .. counts
                .Keys.Select(key => key.Module)
                .Distinct()
                .Select(name => new ModuleSamples(
                    name,
                    counts.GetValueOrDefault((name, SampleContext.Thread)),
                    counts.GetValueOrDefault((name, SampleContext.Dpc)),
                    counts.GetValueOrDefault((name, SampleContext.Interrupt))
                ))
                .OrderByDescending(module => module.All.Samples)
                .ThenByDescending(module => module.All.StackSamples)
                .ThenBy(module => module.Name, StringComparer.Ordinal),
        ];
    }
}

/// <param name="Samples">Those that fell in the module.</param>
/// <param name="InnermostSamples">Those whose innermost driver it is.</param>
/// <param name="StackSamples">Those that have it anywhere on their stack.</param>
public readonly record struct SampleCounts(long Samples, long InnermostSamples, long StackSamples)
{
    public static SampleCounts operator +(SampleCounts a, SampleCounts b) =>
        new(a.Samples + b.Samples, a.InnermostSamples + b.InnermostSamples, a.StackSamples + b.StackSamples);
}
