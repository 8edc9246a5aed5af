using NumaIo.Analysis.Figures;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

public enum Severity
{
    Info,
    Warning,
    Error,
}

/// <summary>One diagnosis, under an id that never changes.</summary>
/// <param name="Summary">What was seen, in one sentence that can stand in a headline.</param>
/// <param name="Cause">The likely cause.</param>
/// <param name="Advice">What to try next.</param>
public sealed record Finding(string Id, Severity Severity, string Summary, string? Cause = null, string? Advice = null)
{
    private readonly FindingStatus? _status;

    /// <summary>What else was seen.</summary>
    public string? Detail { get; init; }

    /// <summary>Null for a finding that names no limit.</summary>
    public Suspicion? Suspicion { get; init; }

    /// <summary>For a finding without a suspicion, the point whose figures its summary quotes.</summary>
    public PointSummary? Quoted { get; init; }

    /// <summary>The kernel module that a trace blames.</summary>
    public string? Module { get; init; }

    /// <summary>The ids of the points that it concerns.</summary>
    public IReadOnlyList<string> Points { get; init; } = [];

    /// <summary>The keys of the drives that it concerns.</summary>
    public IReadOnlyList<string> Drives { get; init; } = [];

    /// <summary>Null for a finding that is no hypothesis, such as that nothing but the drives is the limit.</summary>
    public FindingStatus? Status
    {
        get =>
            _status
            ?? (Suspicion is { Limit: not LimitKind.Drives } || Id == UnstableRule.Id ? FindingStatus.Suspected : null);
        init => _status = value;
    }

    /// <summary>The experiments that tested it, in order.</summary>
    public IReadOnlyList<ExperimentStep> Experiments { get; init; } = [];

    /// <summary>The point at which they were made.</summary>
    public PointSummary? Tested { get; init; }

    /// <summary>For a confirmed finding, the experiment to quote.</summary>
    public ExperimentStep? Proof { get; init; }

    /// <summary>For a confirmed limit, what it costs its point.</summary>
    public double? LostIops { get; init; }

    public string Seen => Display.Sentences(Summary, Detail);

    public string Message => Display.Sentences(Seen, Cause, Advice);

    /// <summary>Whether a figure that it concerns may be the host's and not the drive's, whatever its severity.</summary>
    public bool IsHostLimit =>
        Suspicion?.Limit
            is LimitKind.Cpu
                or LimitKind.DegradedLink
                or LimitKind.FullLink
                or LimitKind.SharedPart
                or LimitKind.SharedByAll
                or LimitKind.OtherPrograms;

    /// <summary>Which drive at which point, where it is not each of the drives at each of the points.</summary>
    internal IReadOnlySet<(string Point, string Drive)>? Pairs { get; init; }

    /// <summary>Whether its figures are those of this point.</summary>
    public bool IsAt(PointSummary point) =>
        (Suspicion?.Point ?? Quoted) is { } quoted
            ? quoted.Point.Id == point.Point.Id
            : Points.Contains(point.Point.Id);

    public bool Concerns(string pointId, string driveKey) =>
        Pairs?.Contains((pointId, driveKey)) ?? (Points.Contains(pointId) && Drives.Contains(driveKey));
}
