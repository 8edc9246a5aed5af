using NumaIo.Model.Machines;
using NumaIo.Platform.Probing;
using NumaIo.Platform.Windows.Decoding;
using NumaIo.Platform.Windows.Native;

namespace NumaIo.Platform.Windows;

/// <summary>Marks the CPUs that NumaIo's job forbids. The group that a process starts in is no limit: its threads may leave it.</summary>
internal static class JobLimits
{
    private const string What = "CPUs that the job allows";
    private const uint LimitAffinity = 0x10;

    public static IReadOnlyList<Cpu> Apply(Inquiry inquiry, IReadOnlyList<Cpu> cpus)
    {
        if (cpus.Count == 0 || !inquiry.Note(What, inquiry.Ask("job", "member", SystemCalls.InJob, buffer => buffer.U32(0) != 0)))
        {
            return cpus;
        }

        var allowed = inquiry.Note(What, inquiry.Ask("job", "groups", SystemCalls.JobGroups, GroupCpus)) ?? [];
        if (allowed.Count == 0 || cpus.All(cpu => allowed.Contains(cpu.Id)))
        {
            allowed = AffinityLimit(inquiry);
        }

        if (allowed.Count > 0 && !cpus.Any(cpu => allowed.Contains(cpu.Id)))
        {
            inquiry.Unknowns.Add(new(What, "the job names no CPU of this machine"));
            return cpus;
        }

        return [.. cpus.Select(cpu => cpu with { Allowed = allowed.Count == 0 || allowed.Contains(cpu.Id) })];
    }

    private static HashSet<CpuId> GroupCpus(RawBuffer buffer) => [.. buffer.Entries(GroupAffinity.Bytes).SelectMany(entry => GroupAffinity.Decode(entry).Cpus())];

    // JOBOBJECT_BASIC_LIMIT_INFORMATION has a mask but no group. It binds the job to the group that this thread is in.
    private static HashSet<CpuId> AffinityLimit(Inquiry inquiry)
    {
        var mask = inquiry.Note(What, inquiry.Ask("job", "limits", SystemCalls.JobLimits, buffer => (buffer.U32(16) & LimitAffinity) == 0 ? 0 : buffer.U64(48)));
        return mask != 0 && inquiry.Note(What, inquiry.Ask<int?>("job", "thread", SystemCalls.ThreadAffinity, buffer => GroupAffinity.Decode(buffer).Group)) is { } group
            ? [.. new GroupAffinity(group, mask).Cpus()]
            : [];
    }
}
