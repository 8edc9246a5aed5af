using NumaIo.Model.Machines;
using NumaIo.Model.Metrics;
using NumaIo.Model.Results;

namespace NumaIo.Analysis.Figures;

/// <summary>What a stall points at.</summary>
public enum StallSource
{
    /// <summary>Every drive stalled at once.</summary>
    Host,

    /// <summary>Other drives went on.</summary>
    Drive,

    /// <summary>No other device was there to compare with.</summary>
    Unknown,
}

/// <summary>The stalls that began together in one run.</summary>
/// <param name="Positions">Of the drives that stalled, in the point's order.</param>
/// <param name="Stall">The longest of them.</param>
public sealed record StallEvent(PointSummary Point, RunStep Run, IReadOnlyList<int> Positions, Stall Stall)
{
    // Each drive's seconds are counted by its own engine's clock.
    private const double TogetherSeconds = 1.5;

    public IReadOnlyList<string> Keys => [.. Positions.Select(position => Point.Drives[position].Target.Key)];

    public bool IsOfAll => Positions.Count > 1 && Positions.Count == Point.DriveCount;

    public StallSource Source
    {
        get
        {
            if (!AreSeparateDevices())
            {
                return StallSource.Unknown;
            }

            if (IsOfAll)
            {
                return StallSource.Host;
            }

            var others = Run.Drives.Where((_, position) => !Positions.Contains(position));
            return others.Any(other => other.Measurement?.IopsSeries.ElementAtOrDefault(Stall.First) > 0)
                ? StallSource.Drive
                : StallSource.Unknown;
        }
    }

    /// <summary>In the order of its runs, then of time.</summary>
    public static IEnumerable<StallEvent> Of(PointSummary point) => point.Runs.SelectMany((_, run) => In(point, run));

    private static IEnumerable<StallEvent> In(PointSummary point, int run)
    {
        var stalls = point
            .Drives.SelectMany((drive, position) => drive.Steadiness.Stalls[run].Select(stall => (position, stall)))
            .OrderBy(one => one.stall.Start)
            .ToList();
        for (int first = 0, next = 0; first < stalls.Count; first = next)
        {
            while (next < stalls.Count && stalls[next].stall.Start - stalls[first].stall.Start <= TogetherSeconds)
            {
                next++;
            }

            var together = stalls[first..next];
            yield return new(
                point,
                point.Runs[run],
                [.. together.Select(one => one.position).Distinct().Order()],
                together.MaxBy(one => one.stall.Seconds).stall
            );
        }
    }

    private bool AreSeparateDevices() =>
        !Point.SharesOneDevice
        && Point.Drives.All(drive => drive.Target.Kind == TargetKind.Raw || drive.Target.Device is not null);
}
