namespace NumaIo.Analysis.Rules;

public enum Severity
{
    Info,
    Warning,
    Error,
}

/// <summary>One diagnosis, under an id that never changes.</summary>
/// <param name="Seen">What was seen, with figures.</param>
/// <param name="Cause">The likely cause.</param>
/// <param name="Advice">What to try next.</param>
public sealed record Finding(string Id, Severity Severity, string Seen, string? Cause = null, string? Advice = null)
{
    public string Message => string.Join(' ', new[] { Seen, Cause, Advice }.OfType<string>());

    /// <summary>The ids of the points that it concerns.</summary>
    public IReadOnlyList<string> Points { get; init; } = [];

    /// <summary>The keys of the drives that it concerns.</summary>
    public IReadOnlyList<string> Drives { get; init; } = [];

    /// <summary>Which drive at which point, where it is not each of the drives at each of the points.</summary>
    internal IReadOnlySet<(string Point, string Drive)>? Pairs { get; init; }

    public bool Concerns(string pointId, string driveKey) =>
        Pairs?.Contains((pointId, driveKey)) ?? (Points.Contains(pointId) && Drives.Contains(driveKey));
}
