using NumaIo.Model.Machines;
using NumaIo.Platform.Probing;

namespace NumaIo.Platform.Windows.Decoding;

/// <summary>A GROUP_AFFINITY: some of the CPUs of one processor group.</summary>
internal readonly record struct GroupAffinity(int Group, ulong Mask)
{
    public const int Bytes = 16;

    public static GroupAffinity Decode(RawBuffer entry) => new(entry.U16(8), entry.U64(0));

    public byte[] Encode() => [.. BitConverter.GetBytes(Mask), .. BitConverter.GetBytes((ulong)Group)];

    public IEnumerable<CpuId> Cpus()
    {
        var (group, mask) = this;
        return Enumerable.Range(0, 64).Where(index => ((mask >> index) & 1) == 1).Select(index => new CpuId(group, index));
    }
}
