namespace NumaIo.Analysis.Figures;

/// <summary>One module's kernel time per I/O in two traced runs.</summary>
/// <param name="Margin">How far sampling alone could put the change out.</param>
public sealed record ModuleChange(ModuleTime Before, ModuleTime After, double Margin)
{
    public string Module => After.Module;

    public double Change => After.MicrosecondsPerIo - Before.MicrosecondsPerIo;

    public bool BeyondSamplingError => Math.Abs(Change) > Margin;

    /// <summary>The largest rise comes first.</summary>
    public static IReadOnlyList<ModuleChange> Between(KernelTime before, KernelTime after) =>
        [
            .. before
                .Modules.Concat(after.Modules)
                .Select(time => time.Module)
                .Distinct()
                .Select(module => new ModuleChange(
                    before[module],
                    after[module],
                    double.Hypot(before.Margin(module), after.Margin(module))
                ))
                .OrderByDescending(change => change.Change),
        ];
}
