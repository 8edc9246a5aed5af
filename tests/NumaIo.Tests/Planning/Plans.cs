using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Planning.Points;

namespace NumaIo.Tests.Planning;

/// <summary>Short ways to make and read plans.</summary>
internal static class Plans
{
    public static Machine Example(string name) => MachineReader.Read(BuiltInProfiles.Find(BuiltInProfiles.Machines, name)!, name);

    public static Campaign Campaign(int threads = 4, params Placement[] placements) => new()
    {
        Name = "test",
        Workloads = [Synthetic.RandomRead with { Threads = threads }],
        Placements = placements.Length > 0 ? placements : [Placement.Local],
    };

    public static Plan On(this Campaign campaign, Machine machine, string? profile = null) => Planner.Create(campaign, machine, new() { NumaProfile = profile });

    public static Machine WithDrives(this Machine machine, Func<Drive, Drive> change) => machine with { Drives = [.. machine.Drives.Select(change)] };

    public static Machine WithDrive(this Machine machine, string serial, Func<Drive, Drive> change) =>
        machine.WithDrives(drive => drive.Serial == serial ? change(drive) : drive);

    public static string Order(this Plan plan) => string.Join(' ', plan.Targets.Select(target => target.Key));

    public static string[] Pinning(this Point point) => [.. point.Drives.Select(drive => CpuId.Describe(drive.Cpus))];

    public static Target File(string path, TargetKind kind = TargetKind.Scratch) => new() { Kind = kind, Path = path, SizeBytes = 1 << 20, Device = "C:" };
}
