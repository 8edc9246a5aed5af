using NumaIo.Analysis.Figures;

namespace NumaIo.Analysis.Rules;

public enum LimitKind
{
    Drives,
    Cpu,
    KernelCost,
    SharedPart,
    SlowDrive,
    DegradedLink,
    FullLink,
    Interrupts,
}

/// <summary>The limit that a rule suspects, with its figures at the point that shows it best.</summary>
/// <param name="Reference">What <paramref name="Value"/> is held against, in the same unit.</param>
public sealed record Suspicion(LimitKind Limit, PointSummary Point, double? Value, double? Reference);
