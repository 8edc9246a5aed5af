using NumaIo.Analysis;
using NumaIo.Analysis.Doctor;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Sections;

/// <summary>The machine as each boot saw it.</summary>
internal static class MachineSection
{
    private sealed record Fact(string Name, string? Value)
    {
        public bool IsKnown => !string.IsNullOrEmpty(Value);
    }

    public static Section? Of(CampaignAnalysis analysis)
    {
        if (analysis.Record.Boots is not [var first, ..] boots)
        {
            return null;
        }

        var targets = analysis
            .Points.SelectMany(point => point.Drives)
            .Select(drive => drive.Target)
            .Distinct()
            .ToList();
        return Section.Of(
            "machine",
            "Machine",
            new
            {
                Synthetic = analysis.Record.IsSynthetic,
                MachineFiles = boots.Select(boot => boot.MachineFile).OfType<string>().Distinct().ToList(),
                Boots = boots
                    .Select((boot, position) => Describe(boot, position == 0 ? null : first, targets))
                    .ToList(),
            }
        );
    }

    /// <param name="first">Null for the first boot. A later one repeats none of its facts.</param>
    private static object Describe(Boot boot, Boot? first, List<Target> targets)
    {
        var facts = first is null
            ? Facts(boot, targets).Where(fact => fact.IsKnown)
            : Facts(boot, targets)
                .Except(Facts(first, targets))
                .Select(fact => fact.IsKnown ? fact : fact with { Value = "unknown" });
        return new
        {
            Title = Labels.Join(
                $"Boot {boot.Number}",
                boot.NumaProfile,
                boot.SeenAt == default ? null : Labels.Date(boot.SeenAt)
            ),
            Facts = facts.ToList(),
            boot.Warnings,
            Unknowns = boot.Machine.Unknowns.Concat(boot.Facts?.Unknowns ?? []).ToList(),
            Drives = Drives(boot.Machine),
        };
    }

    public static string? Engine(EngineIdentity? engine) =>
        engine is null ? null : $"{(engine.Kind == EngineKind.Diskspd ? "DiskSpd" : "fio")} {engine.Version}".TrimEnd();

    // An import fills these with placeholders.
    private static bool Lacks(this Machine machine, string what) =>
        machine.Unknowns.Any(unknown => unknown.What == what);

    private static Fact[] Facts(Boot boot, IEnumerable<Target> targets)
    {
        var host = boot.Machine.Host;
        return
        [
            new("Host", host.Name),
            new("Description", boot.Machine.Description),
            new("System", $"{host.SystemVendor} {host.SystemModel}".Trim()),
            new("BIOS", host.BiosVersion),
            new(
                "Operating system",
                boot.Machine.Lacks("operating system")
                    ? null
                    : $"{host.Os} {host.OsVersion ?? (host.OsBuild is { } build ? $"build {build}" : "")}".Trim()
            ),
            new("Processor", host.CpuModel),
            new("Topology", Topology(boot.Machine)),
            new("NUMA profile", boot.NumaProfile ?? "unknown"),
            new("Engine", Engine(boot.Engine)),
            new(host.Os == OsKind.Windows ? "Power plan" : "Frequency governor", boot.Facts?.PowerPlan),
            new("Hypervisor", Hypervisor(boot.Facts)),
            new("Virtualisation-based security", Either(boot.Facts?.Vbs, "running", "off")),
            new("Native NVMe setting", Either(boot.Facts?.NativeNvmeRequested, "on", "not set")),
            new("Filter drivers on the targets", string.Join("; ", FilterDrivers.Describe(boot, targets))),
            new("Elevated", Either(boot.Facts?.Elevated, "yes", "no")),
            new(
                "Other load at the start",
                boot.Facts?.BackgroundCpus is { } cpus ? $"{Display.Number(cpus, 1)} CPUs" : null
            ),
        ];
    }

    private static string? Either(bool? value, string yes, string no) =>
        value switch
        {
            true => yes,
            false => no,
            null => null,
        };

    private static string? Hypervisor(HostFacts? facts) =>
        facts?.Hypervisor switch
        {
            HypervisorRole.None => "none",
            HypervisorRole.Guest => Labels.Join("virtual machine", facts.HypervisorVendor),
            HypervisorRole.Root => "Hyper-V root partition",
            _ => null,
        };

    private static string Topology(Machine machine)
    {
        string Count(Func<Cpu, int> part, string noun) => Display.Count(machine.Cpus.DistinctBy(part).Count(), noun);
        return machine.Cpus.Count == 0
            ? "unknown"
            : string.Join(
                ", ",
                new[]
                {
                    Count(cpu => cpu.Package, "package"),
                    Display.Count(machine.NodeIds().Count, "node"),
                    machine.Lacks("L3 domains") ? null : Count(cpu => cpu.L3, "L3 domain"),
                    Count(cpu => cpu.Core, "core"),
                    Display.Count(machine.Cpus.Count, "CPU") + (machine.HasSmt() ? " (SMT on)" : ""),
                    machine.Host.Os == OsKind.Windows ? Count(cpu => cpu.Group, "processor group") : null,
                }.OfType<string>()
            );
    }

    private static Table Drives(Machine machine) =>
        Table.Of(
            machine.Drives,
            ("Serial", drive => drive.Serial),
            ("Model", drive => drive.Model),
            ("Firmware", drive => drive.Firmware),
            ("Path", drive => drive.Path),
            ("Bus", drive => drive.Bus),
            ("Capacity", drive => Cell.Of(drive.CapacityBytes, Display.Capacity(drive.CapacityBytes))),
            ("Node", drive => Cell.Of(drive.Node, drive.Node is null ? "unknown" : $"{drive.Node}")),
            ("PCIe link", drive => drive.Pcie?.DescribeLink()),
            ("Driver", drive => $"{drive.Driver} {drive.DriverVersion}".Trim()),
            ("Write cache", drive => drive.WriteCache?.Word()),
            ("In use", drive => string.Join("; ", drive.InUse))
        );
}
