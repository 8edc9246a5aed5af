namespace NumaIo.Model.Results;

/// <summary>Where a campaign stands, as its current step begins or goes on.</summary>
/// <param name="StepsDone">Of the work in the current NUMA profile.</param>
/// <param name="SecondsLeft">For the work in the current NUMA profile.</param>
public sealed record Progress(string Activity, int StepsDone, int StepsTotal, double SecondsLeft, DateTimeOffset At)
{
    /// <summary>Over the last few seconds, while a part of a soak is being measured.</summary>
    public IReadOnlyList<LiveIops>? LiveIops { get; init; }

    /// <summary>The same step, some time on.</summary>
    public Progress After(TimeSpan elapsed) =>
        this with { SecondsLeft = Math.Clamp(Math.Round(SecondsLeft - elapsed.TotalSeconds), 0, Math.Max(0, SecondsLeft)), At = At + elapsed };
}

/// <param name="Drive">The <see cref="Machines.Target.Key"/>.</param>
/// <param name="Iops">From the OS's counters. Null when they cannot tell.</param>
public sealed record LiveIops(string Drive, double? Iops);
