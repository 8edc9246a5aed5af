using NumaIo.Model.Health;
using NumaIo.Model.Machines;

namespace NumaIo.Model.Results;

/// <summary>A fill or a round. It gives no figure, but loads the drives hardest, so their health is watched as in a run.</summary>
public abstract record PreconditionStep : Step
{
    /// <summary>Its raw drives.</summary>
    public IReadOnlyList<WatchedDrive> Watched { get; init; } = [];

    public SystemLog? SystemLog { get; init; }

    public override bool Measures() => false;
}

/// <param name="Gone">The drive was not at its path, before the step or after it failed.</param>
public sealed record WatchedDrive(Target Target, HealthReading? HealthBefore, HealthReading? HealthAfter, bool Gone = false);
