namespace NumaIo.Analysis.Doctor;

/// <summary>In rising order of gravity.</summary>
public enum CheckStatus
{
    Pass,
    Unknown,

    /// <summary>NumaIo can measure, but the figures may be biased or some targets out of reach.</summary>
    Warning,

    /// <summary>NumaIo cannot measure, or would measure wrongly.</summary>
    Fail,
}

/// <summary>The outcome of one of doctor's checks, under an id that never changes.</summary>
public sealed record Check(string Id, CheckStatus Status, string Message, string? Remedy = null);
