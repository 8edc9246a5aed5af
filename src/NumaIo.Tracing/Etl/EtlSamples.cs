using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using NumaIo.Model.Text;
using NumaIo.Model.Traces;
using static System.Buffers.Binary.BinaryPrimitives;

namespace NumaIo.Tracing.Etl;

/// <summary>The second pass over a file: joins each sample to its stack, which follows it on the same CPU.</summary>
internal sealed class EtlSamples(EtlHeader header, TimeRange range, AddressMap addresses, StackTree tree)
{
    private const int DpcFlag = 1;
    private const int InterruptFlag = 2;

    private readonly StackKeys keys = new(tree);
    private readonly int user = tree.Number(new(ModuleNames.User));
    private readonly bool limited = range != TimeRange.Whole;
    private OpenSample[] latest = [];
    private long first = long.MaxValue;
    private long last = long.MinValue;
    private long kernelSamples;
    private long withoutStack;
    private long undefined;
    private long stacks;
    private long singleFrameStacks;

    public long Count { get; private set; }

    public double Seconds => header.SecondsAt(last) - header.SecondsAt(first);

    /// <param name="start">No later buffer has an event before this.</param>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public void Add(long start, int cpu, ReadOnlySpan<byte> bytes)
    {
        keys.Reach(start);
        if (cpu >= latest.Length)
        {
            Array.Resize(ref latest, 2 * (cpu + 1));
        }

        ref var sample = ref latest[cpu];
        var events = new EtlEvents(bytes);
        while (events.MoveNext())
        {
            var payload = events.Payload;
            switch (events.Id)
            {
                case EventId.Sample:
                    Close(ref sample);
                    Open(ref sample, events.Time, payload);
                    break;
                case EventId.Stack when sample.IsOpen && sample.Time == ReadInt64LittleEndian(payload):
                    sample.Stack = Extend(sample.Stack, payload[16..], ref sample.Depth);
                    break;
                case EventId.KernelStackKey when sample.IsOpen && sample.Time == ReadInt64LittleEndian(payload):
                    keys.Use(ReadUInt64LittleEndian(payload[16..]), events.Time, sample.Head);
                    sample.IsOpen = false;
                    break;
                case EventId.KeyDropped or EventId.KeyAtEnd:
                    var depth = 0;
                    keys.Define(
                        ReadUInt64LittleEndian(payload),
                        events.Time,
                        Extend(StackTree.Empty, payload[8..], ref depth)
                    );
                    break;
            }
        }
    }

    public void Finish()
    {
        foreach (ref var sample in latest.AsSpan())
        {
            Close(ref sample);
        }

        undefined = keys.Finish();
    }

    public IEnumerable<string> Warnings()
    {
        if (undefined > 0)
        {
            yield return $"Samples whose cached stack is missing, and which count only where they fell: {Display.Number(undefined)}. Stop the session before you copy its trace.";
        }

        if (withoutStack > kernelSamples / 2)
        {
            yield return "Most kernel samples have no stack, so they count only where they fell. Record with stacks, as 'wpr -start CPU' does.";
        }
        else if (singleFrameStacks > 0.9 * stacks)
        {
            yield return "Nearly all kernel stacks have a single frame, so samples count only where they fell. Set DisablePagingExecutive to 1, restart, and record again.";
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void Open(ref OpenSample sample, long time, ReadOnlySpan<byte> payload)
    {
        if (limited && !range.Contains(header.SecondsAt(time)))
        {
            return;
        }

        Count++;
        (first, last) = (Math.Min(first, time), Math.Max(last, time));
        var context = (payload[14] & (DpcFlag | InterruptFlag)) switch
        {
            0 => SampleContext.Thread,
            DpcFlag => SampleContext.Dpc,
            _ => SampleContext.Interrupt,
        };
        var idle = context == SampleContext.Thread && ReadUInt32LittleEndian(payload[8..]) == 0;
        if (idle)
        {
            return;
        }

        var address = ReadUInt64LittleEndian(payload);
        if (!KernelImage.IsKernel(address))
        {
            tree.Count(StackTree.Head(user, context), StackTree.Empty);
            return;
        }

        kernelSamples++;
        sample = new()
        {
            IsOpen = true,
            Time = time,
            Head = StackTree.Head(addresses.FrameAt(address), context),
        };
    }

    private void Close(ref OpenSample sample)
    {
        if (sample.IsOpen)
        {
            tree.Count(sample.Head, sample.Stack);
            withoutStack += sample.Stack == StackTree.Empty ? 1 : 0;
            sample.IsOpen = false;
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    private int Extend(int stack, ReadOnlySpan<byte> frames, ref int depth)
    {
        var (previous, added, room) = (-1, 0, StackTree.DeepestStack - depth);
        foreach (var address in MemoryMarshal.Cast<byte, ulong>(frames))
        {
            if (!KernelImage.IsKernel(address) || added == room)
            {
                continue;
            }

            added++;
            var frame = addresses.FrameAt(address);
            if (frame != previous)
            {
                (stack, previous) = (tree.Extend(stack, frame), frame);
            }
        }

        depth += added;
        stacks += added > 0 ? 1 : 0;
        singleFrameStacks += added == 1 ? 1 : 0;
        return stack;
    }

    /// <summary>A kernel sample whose stack may still come.</summary>
    private struct OpenSample
    {
        public bool IsOpen;
        public long Time;
        public int Head;
        public int Stack;
        public int Depth;
    }
}
