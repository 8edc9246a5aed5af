using System.Text.Json.Serialization;

namespace NumaIo.Model.Results;

/// <summary>One committed piece of a campaign's history.</summary>
public abstract record Step
{
    /// <summary>The order of steps. The wall clock is never trusted for that.</summary>
    public int Number { get; init; }

    /// <summary>The <see cref="Results.Boot.Number"/> that it ran in.</summary>
    public int Boot { get; init; }

    public DateTimeOffset StartedAt { get; init; }

    public IReadOnlyList<Launch> Launches { get; init; } = [];

    /// <summary>Why the step does not count. A failed step is kept and shown, but is in no figure.</summary>
    public string? Failure { get; init; }

    [JsonIgnore]
    public bool Counts => Failure is null;

    /// <summary>Equal for steps of one kind that are tries at the same work.</summary>
    public abstract string Slot();

    /// <summary>Whether it holds figures, which later steps must stay comparable with.</summary>
    public virtual bool Measures() => Counts;

    /// <summary>The oldest format of results folder whose readers take this step rightly. Format 1 has only these kinds.</summary>
    public virtual int LeastFormat() =>
        this is RunStep or FillStep or RoundStep or MemoryStep or ApplicationStep or BiosStep ? 1 : 2;
}

/// <summary>One process of a step. Its untouched output lies beside the step's record.</summary>
/// <param name="ExitCode">Null when it never started or had to be killed.</param>
/// <param name="Stderr">The start of its standard error, short enough to show.</param>
public sealed record Launch(IReadOnlyList<string> Command, int? ExitCode, string Stderr);

/// <summary>The bytes that one process wrote.</summary>
public sealed record LaunchOutput(byte[] Stdout, byte[] Stderr);
