namespace NumaIo.Model.Results;

/// <summary>What is known of a drive's flash when a run begins.</summary>
public enum DriveState
{
    /// <summary>Not preconditioned by this campaign.</summary>
    Unknown,

    /// <summary>Written twice over, but not brought to steady state for this workload.</summary>
    Filled,

    /// <summary>Filled, and it met the SNIA steady-state criteria for this workload.</summary>
    Steady,

    /// <summary>Filled, but it had not met the criteria when the rounds ran out.</summary>
    NotSteady,
}
