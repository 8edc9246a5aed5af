using NumaIo.Model;
using NumaIo.Model.Text;
using NumaIo.Model.Traces;

namespace NumaIo.Tracing.Etl;

/// <summary>Reads a plain or compressed ETL file of 64-bit Windows. It takes two passes, as drivers may be listed last.</summary>
public static class EtlReader
{
    private const string HowToRecord =
        "Record with 'wpr -start CPU -filemode' from an elevated prompt. Another profiler, an antivirus or a hypervisor can keep samples out.";

    public static bool Recognises(ReadOnlySpan<byte> start) => EtlHeader.Opens(start);

    /// <param name="stream">Must be able to seek.</param>
    /// <exception cref="NumaIoException">It is no such trace, or holds no samples.</exception>
    public static CpuProfile Read(Stream stream, TimeRange? range = null)
    {
        range ??= TimeRange.Whole;
        var file = new EtlBuffers(stream);
        var header = EtlHeader.Read(file.Bytes(0, EtlHeader.Length));
        var index = new EtlIndex(file, header);
        var tree = new StackTree();
        var samples = new EtlSamples(header, range, new(index.Images, tree), tree);
        foreach (var (start, buffer) in index.Buffers)
        {
            if (file.TryRead(buffer, out var events))
            {
                samples.Add(start, buffer.Cpu, events);
            }
        }

        samples.Finish();
        if (samples.Count == 0)
        {
            throw TraceErrors.NoSamples(range, index.Warnings().FirstOrDefault() ?? HowToRecord);
        }

        var (frames, stacks) = tree.Fold();
        return new()
        {
            Samples = samples.Count,
            IntervalSeconds = index.IntervalsInSeconds.Count == 1 ? index.IntervalsInSeconds.Single() : null,
            Seconds = samples.Seconds,
            Cpus = header.Cpus,
            LostEvents = header.LostEvents,
            LostBuffers = header.LostBuffers,
            Frames = frames,
            Stacks = stacks,
            Warnings = [.. index.Warnings(), .. Warnings(header, index), .. samples.Warnings()],
        };
    }

    private static IEnumerable<string> Warnings(EtlHeader header, EtlIndex index)
    {
        if (header.LostEvents > 0 || header.LostBuffers > 0)
        {
            yield return $"Windows lost events ({Display.Number(header.LostEvents)}) or buffers ({Display.Number(header.LostBuffers)}) while recording, so the counts are too low. Record to a disk that is not under test.";
        }

        if (index.Images.Count == 0)
        {
            yield return "The trace lists no drivers, so its kernel time is unknown. Record with image events, and stop the session before you copy its trace.";
        }

        if (index.IntervalsInSeconds.Count > 1)
        {
            yield return "The sampling interval changed during the trace, so samples cannot be turned into time. Close other profilers, and record again.";
        }
    }
}
