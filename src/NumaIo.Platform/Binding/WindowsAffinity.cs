using NumaIo.Model.Machines;
using NumaIo.Platform.Windows.Decoding;

namespace NumaIo.Platform.Binding;

public static class WindowsAffinity
{
    /// <summary>One GROUP_AFFINITY for each processor group, the one with the most CPUs first.</summary>
    public static IReadOnlyList<byte[]> Encode(IEnumerable<CpuId> cpus) =>
    [
        .. cpus.GroupBy(cpu => cpu.Group).OrderByDescending(group => group.Count())
            .Select(group => new GroupAffinity(group.Key, group.Aggregate(0UL, (mask, cpu) => mask | (1UL << cpu.Index))).Encode()),
    ];
}
