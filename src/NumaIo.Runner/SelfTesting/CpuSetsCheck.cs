using NumaIo.Analysis.Doctor;
using NumaIo.Model.Machines;
using NumaIo.Platform.Probing;
using NumaIo.Platform.SecondSources;

namespace NumaIo.Runner.SelfTesting;

/// <summary>NumaIo's own threads must stay off the CPUs that are being measured.</summary>
internal static class CpuSetsCheck
{
    private const string Id = "self-test-cpu-sets";

    public static Check Run(Subject subject)
    {
        // One CPU stays free in every group, since on Server 2019 a thread cannot leave its own.
        List<CpuId> busy =
        [
            .. subject
                .Machine.Cpus.Where(cpu => cpu.Allowed)
                .GroupBy(cpu => cpu.Group, cpu => cpu.Id)
                .SelectMany(group => group.Skip(1)),
        ];
        return busy.Count == 0
            ? Outcomes.NotTried(Id, "it takes two CPUs")
            : Judge(busy, ThreadPlaces.KeptOff(subject.Probes, busy));
    }

    private static Check Judge(List<CpuId> busy, Reading<CpuId[]> reading)
    {
        if (reading.Value is not [_, ..] seen)
        {
            return Outcomes.NotTried(Id, reading.Error);
        }

        return seen.Intersect(busy).ToList() is [_, ..] strayed
            ? new(
                Id,
                CheckStatus.Fail,
                $"NumaIo's threads ran on CPUs {CpuId.Describe(strayed)}, which they were to keep off.",
                $"Start numaio without an affinity mask. If it fails then too, its own work may show in the CPU figures. {Outcomes.ReportIt}"
            )
            : new(Id, CheckStatus.Pass, $"NumaIo's threads kept off CPUs {CpuId.Describe(busy)} when told to.");
    }
}
