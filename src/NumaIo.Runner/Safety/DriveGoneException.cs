using NumaIo.Model.Machines;

namespace NumaIo.Runner.Safety;

/// <param name="absent">Whether the system says that no disk is at the path.</param>
/// <param name="unanswered">The checks that failed.</param>
internal sealed class DriveGoneException(Target target, string? serialFound, bool absent, IReadOnlyList<string>? unanswered = null) : Exception(
    serialFound is not null ? $"{target.Serial} is no longer at {target.Path}: that is now {serialFound}"
    : absent ? $"{target.Serial} is no longer at {target.Path}: no drive is there"
    : $"{target.Serial} did not answer at {target.Path}, so nothing was started{(unanswered is [_, ..] ? $" ({string.Join("; ", unanswered)})" : "")}")
{
    public Target Target { get; } = target;

    /// <summary>False for a drive that may only be slow to answer.</summary>
    public bool IsCertain { get; } = serialFound is not null || absent;
}
