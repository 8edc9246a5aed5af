using NumaIo.Engines;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;

namespace NumaIo.Tests.Engines;

internal static class Loads
{
    /// <summary>Unpinned.</summary>
    public static Load On(TargetKind kind, params string[] paths) => new()
    {
        Workload = Synthetic.RandomRead,
        Drives = [.. paths.Select(path => new PlacedTarget(new() { Kind = kind, Path = path }, [], Locality.Unknown))],
        WarmupSeconds = 1,
        DurationSeconds = 3,
        Seed = 0,
    };

    public static Load Pinned(this Load load, params (int Group, int Index)[] cpus) =>
        load with { Drives = [.. load.Drives.Select(drive => drive with { Cpus = [.. cpus.Select(cpu => new CpuId(cpu.Group, cpu.Index))] })] };

    public static Load Doing(this Load load, Func<Workload, Workload> change) => load with { Workload = change(load.Workload) };
}
