using NumaIo.Model.Points;

namespace NumaIo.Model.Results;

/// <summary>The histograms of a part of a run, which mean what they do in <see cref="RunStep"/>.</summary>
public sealed record Histograms(LatencyHistogram? Latency, MixedLatency? MixedLatency);

public static class RunStreams
{
    /// <summary>The run as one stream of its workload had it, so that a stream's figures are worked out as any workload's are.</summary>
    public static RunStep OfStream(this RunStep run, int index) =>
        run with
        {
            Point = run.Point.OfStream(index),
            Drives = [.. run.Drives.Select(drive => drive.OfStream(index))],
            Latency = run.StreamLatency?.ElementAtOrDefault(index)?.Latency,
            MixedLatency = run.StreamLatency?.ElementAtOrDefault(index)?.MixedLatency,
            StreamLatency = null,
        };

    public static DriveResult OfStream(this DriveResult drive, int index) =>
        drive with
        {
            Measurement = drive.Measurement is null ? null : drive.Streams?.ElementAtOrDefault(index),
            Streams = null,
        };
}
