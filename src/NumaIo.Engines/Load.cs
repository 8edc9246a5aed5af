using NumaIo.Model.Campaigns;
using NumaIo.Model.Points;

namespace NumaIo.Engines;

/// <summary>One workload on a set of drives at once: all that an engine needs to make its commands.</summary>
public sealed record Load
{
    public required Workload Workload { get; init; }

    public required IReadOnlyList<PlacedTarget> Drives { get; init; }

    public required int WarmupSeconds { get; init; }

    public required int DurationSeconds { get; init; }

    /// <summary>Below <see cref="SeedLimit"/>. The engine derives a distinct seed for every drive and thread from it.</summary>
    public required int Seed { get; init; }

    public IReadOnlyList<string> ExtraArguments { get; init; } = [];

    /// <summary>For a fill: what one sequential thread writes on each drive, from the start, until it is done or the time is up. Null for a timed load.</summary>
    public IReadOnlyList<Extent>? Extents { get; init; }

    /// <summary>For each drive, the node that its engine's memory should come from, if any. Null leaves all to the OS.</summary>
    public IReadOnlyList<int?>? MemoryNodes { get; init; }

    /// <summary>When set, the duration is the longest that the load may take.</summary>
    public EarlyStop? EarlyStop { get; init; }

    /// <summary>For judging a load that NumaIo did stop early: how long it had been measured by then.</summary>
    public int? StoppedAfterSeconds { get; init; }

    public static int SeedLimit => 1 << 30;

    /// <summary>Where the workload's span ends on a drive, at a whole block. Null without a span, or for a share of an unknown size.</summary>
    public long? SpanEnd(int position) =>
        Workload.Span?.BytesOf(Drives[position].Target.SizeBytes) / Workload.BlockSize * Workload.BlockSize;

    /// <summary>What to give an engine: a load for each stream, with CPUs and seeds of its own, or else this one.</summary>
    public IReadOnlyList<Load> PerStream() =>
        Workload.Streams is { } streams
            ?
            [
                .. streams.Select(
                    (stream, index) =>
                        this with
                        {
                            Workload = stream with { Name = $"{Workload.Name}/{stream.Name}" },
                            Drives = Drives.OfStream(streams, index),
                            Seed = Seed + (streams.ThreadsBefore(index) * Drives.Count),
                        }
                ),
            ]
            : [this];

    public static Load For(Campaign campaign, Point point, int seed)
    {
        var timing = campaign.TimingOf(point.Workload);
        return new()
        {
            Workload = point.Workload,
            Drives = point.Drives,
            WarmupSeconds = timing.WarmupSeconds,
            DurationSeconds = timing.DurationSeconds,
            EarlyStop = timing.EarlyStop,
            Seed = seed,
            ExtraArguments = campaign.ExtraArguments,
        };
    }
}
