using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace NumaIo.Tracing.Etl;

/// <summary>
/// Joins samples to cached stacks. A key is defined after its use, perhaps on another CPU, and is then used again for
/// another stack. Events keep their times only until all earlier ones have been read; after that a use is a count.
/// </summary>
internal sealed class StackKeys(StackTree tree)
{
    private const int SmallestBatch = 1 << 16;
    private const int MostHeld = 8_000_000;

    private readonly List<KeyEvent> uses = [];
    private readonly List<KeyEvent> definitions = [];
    private readonly Dictionary<ulong, KeyState> keys = [];
    private int batch = SmallestBatch;

    public void Use(ulong key, long time, int head) => uses.Add(new(key, time, head));

    public void Define(ulong key, long time, int stack) => definitions.Add(new(key, time, stack));

    /// <summary>Says that every event before this time has been given.</summary>
    public void Reach(long time)
    {
        if (uses.Count + definitions.Count < batch)
        {
            return;
        }

        Settle(time);
        var left = uses.Count + definitions.Count;
        TraceErrors.ThrowIfOver(left + keys.Count, MostHeld, "stacks that wait for their frames");

        // Settling goes over what is left again, so a share of each batch must be new.
        batch = left + Math.Max(SmallestBatch, left / 2);
    }

    /// <summary>Counts the samples whose key was never defined without a stack, and returns their number.</summary>
    public long Finish()
    {
        Settle(long.MaxValue);
        return keys.Values.Sum(state => state.Resolve(tree, StackTree.Empty));
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    private void Settle(long time)
    {
        var due = OpenDefinitions(time);
        var all = CollectionsMarshal.AsSpan(uses);
        var kept = 0;
        foreach (var use in all)
        {
            if (use.Time >= time && time != long.MaxValue)
            {
                all[kept++] = use;
                continue;
            }

            ref var state = ref CollectionsMarshal.GetValueRefOrAddDefault(keys, use.Key, out _);
            if (state.Definitions > 0 && due[state.First + state.Definitions - 1].Time >= use.Time)
            {
                tree.Count(use.Value, FirstFrom(due.Slice(state.First, state.Definitions), use.Time));
            }
            else
            {
                state.Wait(use.Value);
            }
        }

        CollectionsMarshal.SetCount(uses, kept);
        CloseDefinitions(time);
    }

    /// <summary>Sorts the definitions, and points each key at those before a time. The first ends its wait.</summary>
    private Span<KeyEvent> OpenDefinitions(long time)
    {
        var all = CollectionsMarshal.AsSpan(definitions);
        all.Sort();
        for (var index = 0; index < all.Length; index++)
        {
            if (all[index].Time >= time)
            {
                continue;
            }

            ref var state = ref CollectionsMarshal.GetValueRefOrAddDefault(keys, all[index].Key, out _);
            if (state.Definitions == 0)
            {
                state.Resolve(tree, all[index].Value);
                state = new() { First = index };
            }

            state.Definitions++;
        }

        return all;
    }

    private void CloseDefinitions(long time)
    {
        foreach (var definition in definitions)
        {
            ref var state = ref CollectionsMarshal.GetValueRefOrAddDefault(keys, definition.Key, out _);
            state.Definitions = 0;
            if (!state.IsWaiting)
            {
                keys.Remove(definition.Key);
            }
        }

        definitions.RemoveAll(definition => definition.Time < time);
    }

    private static int FirstFrom(ReadOnlySpan<KeyEvent> definitions, long time)
    {
        while (definitions.Length > 1)
        {
            var half = definitions.Length / 2;
            definitions = definitions[half - 1].Time >= time ? definitions[..half] : definitions[half..];
        }

        return definitions[0].Value;
    }

    /// <param name="Value">The head of a use, or the stack of a definition.</param>
    [StructLayout(LayoutKind.Sequential, Pack = 4)]
    private readonly record struct KeyEvent(ulong Key, long Time, int Value) : IComparable<KeyEvent>
    {
        public int CompareTo(KeyEvent other) =>
            Key == other.Key ? Time.CompareTo(other.Time) : Key.CompareTo(other.Key);
    }

    /// <summary>A key's definitions in this batch, and the samples that wait for its next. Those nearly always share one head.</summary>
    private struct KeyState
    {
        public int First;
        public int Definitions;
        private int head;
        private long samples;
        private Dictionary<int, long>? otherHeads;

        public readonly bool IsWaiting => samples > 0;

        public void Wait(int sampleHead)
        {
            if (samples == 0 || head == sampleHead)
            {
                head = sampleHead;
                samples++;
                return;
            }

            CollectionsMarshal.GetValueRefOrAddDefault(otherHeads ??= [], sampleHead, out _)++;
        }

        /// <summary>Counts the waiting samples with this stack, and returns their number.</summary>
        public readonly long Resolve(StackTree tree, int stack)
        {
            if (!IsWaiting)
            {
                return 0;
            }

            tree.Count(head, stack, samples);
            if (otherHeads is null)
            {
                return samples;
            }

            foreach (var other in otherHeads)
            {
                tree.Count(other.Key, stack, other.Value);
            }

            return samples + otherHeads.Values.Sum();
        }
    }
}
