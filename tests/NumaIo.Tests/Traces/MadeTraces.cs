using NumaIo.Model.Traces;
using NumaIo.Tracing;
using NumaIo.Tracing.Etl;
using static NumaIo.Tests.Traces.EtlWriter;

namespace NumaIo.Tests.Traces;

/// <summary>Synthetic traces whose answers are known.</summary>
internal static class MadeTraces
{
    public const ulong Kernel = 0xFFFF_F800_0010_0000;
    public const ulong Port = 0xFFFF_F800_0020_0000;
    public const ulong Miniport = 0xFFFF_F800_0030_0000;
    public const ulong Nowhere = 0xFFFF_F800_0040_0000;
    public const ulong UserCode = 0x7FF6_0000_0000;

    public static readonly string[] StorageStacks =
    [
        "dpc;ntoskrnl.exe;stornvme.sys;storport.sys;ntoskrnl.exe 20",
        "interrupt;ntoskrnl.exe;stornvme.sys 10",
        "thread;ntoskrnl.exe 10",
        "thread;ntoskrnl.exe;storport.sys 10",
        "thread;ntoskrnl.exe;unknown 10",
        "thread;user 10",
    ];

    public static byte[] Etl(Action<EtlWriter> write, bool compressed = false, int cpus = 4, int lostEvents = 0)
    {
        using var file = new MemoryStream();
        var writer = new EtlWriter(file, cpus, compressed);
        write(writer);
        writer.Finish(lostEvents);
        return file.ToArray();
    }

    public static void ListImages(this EtlWriter trace, int id = 0x1403)
    {
        trace.Image(@"\SystemRoot\system32\ntoskrnl.exe", Kernel, 0x8000, id);
        trace.Image(@"\SystemRoot\System32\drivers\STORPORT.SYS", Port, 0x8000, id);
        trace.Image(@"\SystemRoot\System32\drivers\storport.sys", Port, 0x8000, id);
        trace.Image(@"\SystemRoot\System32\drivers\stornvme.sys", Miniport, 0x8000, id);
        trace.Image(@"\SystemRoot\System32\drivers\unused.sys", Nowhere - 0x8000, 0x8000, id);
        trace.Image(@"\Device\HarddiskVolume2\Users\private\private.exe", UserCode, 0x8000, id);
    }

    /// <summary>80 samples, a millisecond apart, of which 10 are idle.</summary>
    public static byte[] Storage(bool compressed = false, bool cached = false, bool imagesLast = false)
    {
        (uint Thread, int Flags, ulong[] Frames)[] kinds =
        [
            (0, 1, [Kernel + 8, Port + 8, Port + 16, Miniport, Kernel]),
            (7, 1, [Kernel + 9, Port + 9, Miniport, Kernel, UserCode]),
            (0, 2, [Miniport + 0x7FFF, Kernel]),
            (7, 0, [Kernel, Kernel + 1, UserCode]),
            (7, 0, [Port, Kernel, UserCode]),
            (7, 0, [Nowhere, Kernel]),
            (7, 0, [UserCode + 8, UserCode]),
            (0, 0, [Kernel, Kernel + 1]),
        ];
        return Etl(
            trace =>
            {
                trace.Interval();
                if (!imagesLast)
                {
                    trace.ListImages();
                }

                for (var index = 0; index < 80; index++)
                {
                    var (cpu, time, (thread, flags, frames)) = (
                        index % 3,
                        Start + (index * Millisecond),
                        kinds[index % 8]
                    );
                    trace.Sample(cpu, time, frames[0], thread, flags);
                    trace.Foreign(cpu);

                    // The stack of some other event.
                    trace.Stack(cpu, time - 5, Miniport, Port);
                    if (cached)
                    {
                        trace.Key(cpu, time, 99, id: 0x1826);
                        trace.Key(cpu, time, (ulong)index % 8);
                    }
                    else
                    {
                        trace.Stack(cpu, time, frames);
                    }
                }

                for (var key = 0; cached && key < kinds.Length; key++)
                {
                    trace.Define(3, Start + (90 * Millisecond), (ulong)key, kinds[key].Frames, id: 0x1824);
                }

                if (imagesLast)
                {
                    trace.ListImages(0x1404);
                }
            },
            compressed
        );
    }

    public static CpuProfile Read(byte[] file, TimeRange? range = null) =>
        EtlReader.Read(new MemoryStream(file), range);

    public static string[] Folded(this CpuProfile profile) =>
        [.. FoldedText.Lines(profile).Order(StringComparer.Ordinal)];
}
