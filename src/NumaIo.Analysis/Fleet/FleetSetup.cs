using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Fleet;

public sealed record SettingValue(string Value, IReadOnlyList<string> Servers);

/// <param name="Values">The commonest first.</param>
public sealed record SetupDifference(string Setting, IReadOnlyList<SettingValue> Values)
{
    /// <summary>Says how a server departs from what most servers have. Null when it does not, or when there is no majority.</summary>
    public string? Departure(Server server) =>
        Values.Skip(1).FirstOrDefault(value => value.Servers.Contains(server.Name)) is { } own && Values[0].Servers.Count * 2 > Values.Sum(value => value.Servers.Count)
            ? $"{Setting} is {own.Value} (most have {Values[0].Value})"
            : null;
}

/// <summary>The settings in which the servers of a fleet are not all the same.</summary>
internal static class FleetSetup
{
    public static List<SetupDifference> Differences(IEnumerable<Server> servers) =>
    [
        .. from server in servers
           where server.Analysis?.Record.Boots.Count > 0
           from setting in Settings(server, server.Analysis!.Record)
           group server.Name by setting into alike
           group new SettingValue(alike.Key.Value ?? "unknown", [.. alike]) by alike.Key.Name into values
           where values.Count() > 1
           select new SetupDifference(values.Key, [.. values.OrderByDescending(value => value.Servers.Count)]),
    ];

    private static IEnumerable<(string Name, string? Value)> Settings(Server server, CampaignRecord record)
    {
        var boot = record.Boots[^1];
        var (machine, host) = (boot.Machine, boot.Machine.Host);
        var used = record.Manifest.DriveOrder.Concat(server.Measured.SelectMany(point => point.Drives).Select(drive => drive.Target.Key)).ToHashSet();
        var drives = machine.Drives.Where(drive => drive.Serial is not null && used.Contains(drive.Serial)).ToList();
        string? OfDrives(Func<Drive, string?> value) => Distinct(drives.Select(value));
        return
        [
            ("System", Distinct([$"{host.SystemVendor} {host.SystemModel}"])),
            ("BIOS version", host.BiosVersion),
            ("CPU", host.CpuModel),
            ("Core count", $"{machine.Cpus.DistinctBy(cpu => cpu.Core).Count()}"),
            ("SMT", machine.HasSmt() ? "on" : "off"),
            ("NUMA profile", Distinct(record.Boots.Select(seen => seen.NumaProfile))),
            ("OS", $"{host.Os.Word()} {host.OsVersion ?? $"{host.OsBuild}"}".Trim()),
            ("Power plan", boot.Facts?.PowerPlan),
            ("Hypervisor", boot.Facts?.Hypervisor?.Word()),
            ("VBS", boot.Facts?.Vbs switch { true => "on", false => "off", null => null }),
            ("Drive count", $"{drives.Count}"),
            ("Drive model", OfDrives(drive => drive.Model)),
            ("Drive firmware", OfDrives(drive => drive.Firmware)),
            ("Drive driver", OfDrives(drive => $"{drive.Driver} {drive.DriverVersion}")),
            ("PCIe link", OfDrives(drive => drive.Pcie?.DescribeLink())),
            ("Engine", boot.Engine is { } engine ? $"{engine.Kind.Word()} {engine.Version}".Trim() : null),
            ("NumaIo version", record.Manifest.ToolVersion),
            .. record.ManifestDamage is null ? Method(record.Campaign) : [],
        ];
    }

    private static (string, string?)[] Method(Campaign campaign) =>
    [
        ("Campaign", campaign.Name),
        ("Warm-up", Distinct(campaign.Timings().Select(timing => Display.Time(timing.WarmupSeconds)))),
        ("Duration", Distinct(campaign.Workloads.Select(workload => Display.Time(campaign.WholeSecondsOf(workload))).DefaultIfEmpty(Display.Time(campaign.DurationSeconds)))),
        ("Repeat count", $"{campaign.Repeats}"),
    ];

    private static string? Distinct(IEnumerable<string?> values) =>
        string.Join(", ", values.Select(value => value?.Trim()).Where(value => !string.IsNullOrEmpty(value)).Distinct().Order(StringComparer.Ordinal)) is { Length: > 0 } text
            ? text
            : null;
}
