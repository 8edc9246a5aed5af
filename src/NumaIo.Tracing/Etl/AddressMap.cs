using System.Runtime.CompilerServices;
using NumaIo.Model.Traces;

namespace NumaIo.Tracing.Etl;

/// <summary>The frame of each kernel address. One that two drivers held in turn is unknown, as either may be wrong.</summary>
internal sealed class AddressMap
{
    private const int CachedPages = 1 << 14;

    // Range i runs from starts[i] up to starts[i + 1].
    private readonly ulong[] starts;
    private readonly int[] frames;
    private readonly int[] rangeOfPage = new int[CachedPages];

    public AddressMap(IReadOnlyCollection<KernelImage> images, StackTree tree)
    {
        starts =
        [
            .. images
                .SelectMany(image => new[] { image.Start, image.End })
                .Concat([0UL, ulong.MaxValue])
                .Distinct()
                .Order(),
        ];
        var names = new string?[starts.Length];
        foreach (var image in images)
        {
            for (var range = Array.BinarySearch(starts, image.Start); starts[range] < image.End; range++)
            {
                names[range] = names[range] is null || names[range] == image.Name ? image.Name : ModuleNames.Unknown;
            }
        }

        frames = Array.ConvertAll(names, name => tree.Number(new(name ?? ModuleNames.Unknown)));
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public int FrameAt(ulong address)
    {
        ref var range = ref rangeOfPage[(address >> 12) % CachedPages];
        if (address < starts[range] || address >= starts[range + 1])
        {
            range = Search(address);
        }

        return frames[range];
    }

    private int Search(ulong address)
    {
        var found = Array.BinarySearch(starts, address);
        return Math.Min(found >= 0 ? found : ~found - 1, starts.Length - 2);
    }
}
