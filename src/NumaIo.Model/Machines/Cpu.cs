using System.Text.Json.Serialization;
using NumaIo.Model.Text;

namespace NumaIo.Model.Machines;

/// <summary>A logical processor's address. On Linux the group is 0 and the index is the kernel's CPU number.</summary>
public readonly record struct CpuId(int Group, int Index)
{
    public override string ToString() => $"{Group}:{Index}";

    /// <summary>A set of CPUs by group: <c>0:0-3 1:8</c>.</summary>
    public static string Describe(IEnumerable<CpuId> cpus) => string.Join(' ', cpus
        .GroupBy(cpu => cpu.Group).OrderBy(group => group.Key)
        .Select(group => $"{group.Key}:{Display.Ranges(group.Select(cpu => cpu.Index))}"));
}

/// <summary>One logical processor. <paramref name="Core"/> and <paramref name="L3"/> are unique across the machine.</summary>
public sealed record Cpu(int Group, int Index, int Core, int L3, int Node, int Package)
{
    /// <summary>False when a cpuset or job forbids this CPU. It is still part of the machine, but is never planned on.</summary>
    public bool Allowed { get; init; } = true;

    [JsonIgnore]
    public CpuId Id => new(Group, Index);
}
