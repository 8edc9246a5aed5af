namespace NumaIo.Model.Results;

/// <summary>Marks a run as one part of a soak.</summary>
/// <param name="Number">From 1. A part that failed keeps its number, so that no later one makes it good.</param>
/// <param name="Seconds">The window that was asked for.</param>
/// <param name="OpenedAt">When that window opened. Null when the engines never got that far.</param>
public sealed record SoakPart(int Number, int Seconds, DateTimeOffset? OpenedAt);

/// <summary>A time between two parts, in which no drive was measured.</summary>
/// <param name="Second">Where it begins in the soak's series.</param>
/// <param name="Resumed">Whether another command measured the part after it.</param>
/// <param name="FailedParts">The parts within it that measured nothing.</param>
public sealed record SoakGap(int Second, DateTimeOffset At, double Seconds, bool Resumed, int FailedParts);

/// <summary>The parts of one soak, laid on one axis of seconds from the start of its first window.</summary>
public sealed class Soak
{
    /// <summary>A longer gap takes only this much of the axis, so that a soak resumed after a month still fits in memory.</summary>
    public const int LongestGapOnAxis = 3600;

    private static readonly Comparer<(RunStep Part, int Second)> BySecond = Comparer<(RunStep, int Second)>.Create(
        (one, other) => one.Second.CompareTo(other.Second)
    );

    private readonly List<(RunStep Part, int Second)> _measured = [];
    private readonly List<SoakGap> _gaps = [];

    /// <param name="parts">In the order made, failed ones included.</param>
    public Soak(IReadOnlyList<RunStep> parts)
    {
        Parts = parts;
        foreach (var part in parts.Where(part => part.Drives.Any(drive => drive.Measurement is not null)))
        {
            if (_measured is [.., var (before, _)])
            {
                // The wall clock may have been set back, and two windows never touch.
                var ended = OpenedAt(before).AddSeconds(SecondsOf(before));
                var seconds = Math.Max(1, (OpenedAt(part) - ended).TotalSeconds);
                var failed = part.Part!.Number - before.Part!.Number - 1;
                _gaps.Add(new(Length, ended, seconds, part.Boot != before.Boot, failed));
                Length += (int)Math.Round(Math.Min(seconds, LongestGapOnAxis));
            }

            _measured.Add((part, Length));
            Length += SecondsOf(part);
        }
    }

    public IReadOnlyList<RunStep> Parts { get; }

    /// <summary>The parts in which a drive was measured, each with the second at which it begins.</summary>
    public IReadOnlyList<(RunStep Part, int Second)> Measured => _measured;

    public IReadOnlyList<SoakGap> Gaps => _gaps;

    public int CountedSeconds => Parts.Where(part => part.Counts).Sum(part => part.Part!.Seconds);

    /// <summary>The seconds of the axis, gaps included.</summary>
    public int Length { get; }

    /// <summary>One drive's IOPS in each second of the axis. A second in which it was not measured is NaN.</summary>
    public double[] IopsSeries(int position)
    {
        var series = new double[Length];
        Array.Fill(series, double.NaN);
        foreach (var (part, first) in _measured)
        {
            var own = part.Drives[position].Measurement?.IopsSeries ?? [];
            for (var second = 0; second < own.Count; second++)
            {
                series[first + second] = own[second];
            }
        }

        return series;
    }

    /// <summary>The part that holds this second, or in a gap the one before it.</summary>
    public RunStep PartAt(double second) => Holding(second).Part;

    public DateTimeOffset TimeAt(double second)
    {
        var (part, first) = Holding(second);
        return OpenedAt(part).AddSeconds(second - first);
    }

    /// <summary>An engine may be unable to close its window until a stall is over.</summary>
    public static int SecondsOf(RunStep part) =>
        Math.Max(part.Part!.Seconds, part.Drives.Max(drive => drive.Measurement?.IopsSeries.Count) ?? 0);

    private static DateTimeOffset OpenedAt(RunStep part) => part.Part!.OpenedAt ?? part.StartedAt;

    private (RunStep Part, int Second) Holding(double second)
    {
        var found = _measured.BinarySearch((Parts[0], (int)second), BySecond);
        return _measured[found >= 0 ? found : Math.Max(0, ~found - 1)];
    }
}
