using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using NumaIo.Model.Traces;

namespace NumaIo.Tracing;

/// <summary>Counts samples by stack. Frames and stacks are numbers, so that a sample allocates nothing.</summary>
internal sealed class StackTree
{
    public const int Empty = 0;

    /// <summary>More than either OS records.</summary>
    public const int DeepestStack = 256;

    private const int MostFrames = 250_000;
    private const int MostStacks = 1_000_000;
    private const int Contexts = 3;
    private const int RecentChildren = 1 << 15;

    // Above any head, and odd, so that the halves of a pair do not cancel in its hash.
    private const long Stride = 1_000_003;

    private readonly List<Frame> frames = [];
    private readonly Dictionary<Frame, int> frameNumbers = [];
    private readonly List<(int Inner, int Frame)> nodes = [(Empty, -1)];
    private readonly Dictionary<long, int> children = [];
    private readonly (long Key, int Child)[] recentChildren = new (long, int)[RecentChildren];
    private readonly Dictionary<long, long> counts = [];

    /// <summary>Where a sample fell and in which context, which is known before its stack is.</summary>
    public static int Head(int frame, SampleContext context) => (frame * Contexts) + (int)context;

    public int Number(Frame frame)
    {
        if (!frameNumbers.TryGetValue(frame, out var number))
        {
            frameNumbers[frame] = number = frames.Count;
            frames.Add(frame);
            TraceErrors.ThrowIfOver(frames.Count, MostFrames, "kernel functions");
        }

        return number;
    }

    /// <summary>The stack with one more frame at its outer end.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public int Extend(int stack, int frame)
    {
        var key = (stack * Stride) + frame;
        ref var recent = ref recentChildren[key & (RecentChildren - 1)];
        if (recent.Key != key || recent.Child == Empty)
        {
            recent = (key, Child(key, stack, frame));
        }

        return recent.Child;
    }

    public void Count(int head, int stack, long samples = 1)
    {
        CollectionsMarshal.GetValueRefOrAddDefault(counts, (stack * Stride) + head, out _) += samples;
        TraceErrors.ThrowIfOver(counts.Count, MostStacks, "different stacks");
    }

    /// <summary>Leaves out the frames that no sample has, such as drivers that were only loaded.</summary>
    public (List<Frame> Frames, List<StackCount> Stacks) Fold()
    {
        var (used, renumbered) = (new List<Frame>(), new Dictionary<int, int>());
        int Renumber(int frame)
        {
            if (renumbered.TryAdd(frame, used.Count))
            {
                used.Add(frames[frame]);
            }

            return renumbered[frame];
        }

        var stacks = counts
            .GroupBy(
                count => (Context: (SampleContext)(count.Key % Stride % Contexts), Path: PathOf(count.Key)),
                count => count.Value
            )
            .Select(same => (same.Key.Context, same.Key.Path, Samples: same.Sum()))
            .OrderByDescending(stack => stack.Samples)
            .Select(stack => new StackCount(
                stack.Context,
                Array.ConvertAll(stack.Path.Frames, Renumber),
                stack.Samples
            ))
            .ToList();
        return (used, stacks);
    }

    private int Child(long key, int stack, int frame)
    {
        ref var child = ref CollectionsMarshal.GetValueRefOrAddDefault(children, key, out var known);
        if (!known)
        {
            child = nodes.Count;
            nodes.Add((stack, frame));
            TraceErrors.ThrowIfOver(nodes.Count, MostStacks, "different stacks");
        }

        return child;
    }

    private FramePath PathOf(long key)
    {
        var outward = new Stack<int>();
        void Push(int frame)
        {
            if (!outward.TryPeek(out var outer) || outer != frame)
            {
                outward.Push(frame);
            }
        }

        for (var node = (int)(key / Stride); node != Empty; node = nodes[node].Inner)
        {
            Push(nodes[node].Frame);
        }

        Push((int)(key % Stride / Contexts));
        return new([.. outward]);
    }

    private readonly record struct FramePath(int[] Frames)
    {
        public bool Equals(FramePath other) => Frames.AsSpan().SequenceEqual(other.Frames);

        public override int GetHashCode() => Frames.Aggregate(0, HashCode.Combine);
    }
}
