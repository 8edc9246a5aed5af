using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Planning.Scheduling;

/// <summary>What has changed under a campaign, so that new runs would not be comparable with those that it has.</summary>
public static class SetupChanges
{
    private const string Smt = "SMT";

    /// <param name="workRemains">Whether there is something to measure in the profile of <paramref name="now"/>.</param>
    /// <param name="setsSmt">Whether this run will put SMT right itself before it measures.</param>
    public static IReadOnlyList<string> Since(CampaignRecord record, Boot now, bool workRemains, bool setsSmt = false)
    {
        // A boot in which nothing was measured binds nothing.
        var used = record.Steps.Where(step => step.Measures()).Select(step => step.Boot).ToHashSet();
        var boots = record.Boots.Where(boot => used.Contains(boot.Number)).ToList();
        if (boots.Count == 0)
        {
            return [];
        }

        var alike = record.Campaign.NumaProfiles.Count == 0 ? boots[0] : boots.Find(boot => boot.NumaProfile == now.NumaProfile);
        var serials = record.Manifest.DriveOrder;
        return
        [
            .. Differences(Identity(boots[0], serials), Identity(now, serials).Where(fact => !setsSmt || fact.Item1 != Smt)),
            .. workRemains ? Relabelled(boots, now) : [],
            .. alike is not null && workRemains ? Differences(Shape(alike, serials), Shape(now, serials)) : [],
        ];
    }

    // Where the topology cannot tell two profiles apart, only this shows that --numa-profile ran ahead of the BIOS.
    private static IEnumerable<string> Relabelled(List<Boot> boots, Boot now) => boots
        .Where(boot => boot.Machine.Host.BootId is { } id && id == now.Machine.Host.BootId && boot.NumaProfile != now.NumaProfile)
        .Where(boot => boot.NumaProfile is not null && now.NumaProfile is not null && boot.Machine.Cpus.SequenceEqual(now.Machine.Cpus))
        .Select(boot => $"the machine has not restarted since it measured under {boot.NumaProfile}, so it cannot be in {now.NumaProfile}")
        .Take(1);

    private static IEnumerable<string> Differences(IEnumerable<(string What, object? Value)> before, IEnumerable<(string What, object? Value)> now) =>
        from was in before
        join current in now on was.What equals current.What
        where !Equals(was.Value, current.Value)
        select $"{was.What} was {was.Value ?? "unknown"} and is now {current.Value ?? "unknown"}";

    // What no NUMA profile changes.
    private static IEnumerable<(string, object?)> Identity(Boot boot, IReadOnlyList<string> serials)
    {
        var (machine, host) = (boot.Machine, boot.Machine.Host);
        return
        [
            ("the machine's name", host.Name),
            ("the CPU model", host.CpuModel),
            ("the number of cores", machine.Cpus.DistinctBy(cpu => cpu.Core).Count()),
            (Smt, machine.HasSmt() ? "on" : "off"),
            ("the BIOS version", host.BiosVersion),
            ("the OS build", $"{host.Os.Word()} {host.OsVersion ?? $"{host.OsBuild}"}"),
            ("the OS build number", host.OsVersion is null ? null : host.OsBuild),
            ("the engine version", boot.Engine is { } engine ? $"{engine.Kind.Word()} {engine.Version}" : null),
            .. Drives(machine, serials).SelectMany(drive => new (string, object?)[]
            {
                ($"the firmware of {drive.Serial}", drive.Firmware),
                ($"the driver of {drive.Serial}", $"{drive.Driver ?? "unknown"} {drive.DriverVersion}".Trim()),
                ($"the capacity of {drive.Serial}", drive.CapacityBytes),
                ($"the sector size of {drive.Serial}", drive.SectorBytes),
            }),
            .. Drives(machine, serials).Where(drive => drive.WriteCache is not null)
                .Select(drive => ($"the write cache of {drive.Serial}", (object?)drive.WriteCache?.Word())),
        ];
    }

    // What decides the pinning within one NUMA profile.
    private static IEnumerable<(string, object?)> Shape(Boot boot, IReadOnlyList<string> serials) =>
    [
        ("the NUMA profile", boot.NumaProfile),
        ("the number of nodes", boot.Machine.NodeIds().Count),
        ("the set of CPUs that may be used", CpuId.Describe(boot.Machine.Cpus.Where(cpu => cpu.Allowed).Select(cpu => cpu.Id))),
        .. boot.Machine.Cpus.GroupBy(cpu => cpu.Node).Select(node => ($"the CPU set of node {node.Key}", (object?)CpuId.Describe(node.Select(cpu => cpu.Id)))),
        .. Drives(boot.Machine, serials).Select(drive => ($"the node of {drive.Serial}", (object?)drive.Node)),
    ];

    private static IEnumerable<Drive> Drives(Machine machine, IReadOnlyList<string> serials) =>
        machine.Drives.Where(drive => serials.Contains(drive.Serial)).DistinctBy(drive => drive.Serial);
}
