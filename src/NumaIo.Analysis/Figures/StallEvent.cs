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

    /// <summary>One stream stopped, and the drive went on with the others.</summary>
    Stream,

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

    /// <summary>The name of the stream, when only that stalled.</summary>
    public string? Stream { get; private init; }

    public IReadOnlyList<string> Keys => [.. Positions.Select(position => Point.Drives[position].Target.Key)];

    public bool IsOfAll => Positions.Count > 1 && Positions.Count == Point.DriveCount;

    public StallSource Source
    {
        get
        {
            if (Stream is not null)
            {
                return StallSource.Stream;
            }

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

    /// <summary>Those of its drives as a whole, then those of single streams.</summary>
    public static IEnumerable<StallEvent> Of(PointSummary point) =>
        point.Streams.Prepend(point).SelectMany(part => point.Runs.SelectMany((_, run) => In(point, part, run)));

    /// <param name="part">The point, or one of its streams.</param>
    private static IEnumerable<StallEvent> In(PointSummary point, PointSummary part, int run)
    {
        bool IsOwn(int position, Stall stall) =>
            part.Stream is null || !point.Drives[position].Steadiness.Stalls[run].Any(stall.Overlaps);
        var stalls = part
            .Drives.SelectMany((drive, position) => drive.Steadiness.Stalls[run].Select(stall => (position, stall)))
            .Where(one => IsOwn(one.position, one.stall))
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
            )
            {
                Stream = part.Stream,
            };
        }
    }

    private bool AreSeparateDevices() =>
        !Point.SharesOneDevice
        && Point.Drives.All(drive => drive.Target.Kind == TargetKind.Raw || drive.Target.Device is not null);
}
