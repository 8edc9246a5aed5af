using NumaIo.Model.Machines;

namespace NumaIo.Planning.Scheduling;

public sealed record PurgeWork(Target Target) : Work
{
    /// <summary>For the estimate. Drives take from under a second to minutes.</summary>
    public const int AssumedSeconds = 30;

    public override string Describe() => $"preconditioning: trimming all of {Target.Key}";
}
