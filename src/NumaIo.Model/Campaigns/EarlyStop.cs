namespace NumaIo.Model.Campaigns;

/// <summary>Lets a run end before its duration, which is then the longest that it may take.</summary>
/// <param name="PrecisionPercent">The half-width that the 95% interval of IOPS must reach, and the bound on drift.</param>
public sealed record EarlyStop(int MinSeconds, double PrecisionPercent);

public enum StopReason
{
    /// <summary>The interval was narrow enough, and no drive was drifting.</summary>
    Precise,

    /// <summary>It ran to its longest, because the interval stayed too wide.</summary>
    Noisy,

    /// <summary>It ran to its longest, because drift could not be ruled out.</summary>
    Drifting,

    /// <summary>It ran to its longest, because the OS's I/O counters did not follow the load.</summary>
    NoCounters,
}

/// <summary>Why a run that may stop early ended when it did.</summary>
/// <param name="MarginPercent">The half-width of the interval of total IOPS at the last look.</param>
/// <param name="DriftPercent">The bound on drift of the worst drive at the last look.</param>
public sealed record Ending(StopReason Reason, int Seconds, double? MarginPercent, double? DriftPercent);
