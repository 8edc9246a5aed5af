using NumaIo.Model.Machines;
using NumaIo.Model.Numa;
using NumaIo.Model.Text;
using Spectre.Console;

namespace NumaIo.Cli.Output;

/// <summary>A machine as a tree.</summary>
internal static class TopologyText
{
    public static void Print(Machine machine)
    {
        var host = machine.Host;
        Terminal.Heading($"{host.Name ?? "Unnamed machine"}{(machine.Synthetic ? " (synthetic)" : "")}: {host.CpuModel ?? "unknown CPU"}, {host.Os} {host.OsVersion ?? $"{host.OsBuild}"}");
        Terminal.Line($"{Display.Count(machine.Cpus.DistinctBy(cpu => cpu.Core).Count(), "core")}, {Display.Count(machine.Cpus.Count, "CPU")}, "
            + $"SMT {(machine.HasSmt() ? "on" : "off")}, {Display.Count(machine.Drives.Count, "drive")}. CPUs are written group:index.");
        Terminal.Line(NumaDetector.Detect(machine, NumaProfiles.BuiltIn).Explanation);
        Terminal.Line();

        var tree = new Tree(Label("Machine")) { Guide = Console.IsOutputRedirected ? TreeGuide.Ascii : TreeGuide.Line };
        foreach (var group in machine.Cpus.GroupBy(cpu => cpu.Group).OrderBy(group => group.Key))
        {
            tree.AddNode(Label($"Processor group {group.Key}: {Display.Count(group.Count(), "CPU")}, in nodes {Display.Ranges(group.Select(cpu => cpu.Node))}"));
        }

        foreach (var package in machine.Cpus.GroupBy(cpu => cpu.Package).OrderBy(package => package.Key))
        {
            var branch = tree.AddNode(Label($"Package {package.Key}"));
            foreach (var node in package.GroupBy(cpu => cpu.Node).OrderBy(node => node.Key))
            {
                AddNode(branch, machine, node.Key, [.. node]);
            }
        }

        foreach (var node in machine.NodeIds().Except(machine.Cpus.Select(cpu => cpu.Node)))
        {
            AddNode(tree, machine, node, []);
        }

        Terminal.Show(tree);
        PrintDrives(machine);
        foreach (var unknown in machine.Unknowns)
        {
            Terminal.Coloured("unknown:", Color.Yellow, $"{unknown.What}: {unknown.Reason}");
        }
    }

    private static void AddNode(IHasTreeNodes parent, Machine machine, int node, List<Cpu> cpus)
    {
        var memory = machine.Nodes.FirstOrDefault(known => known.Id == node)?.MemoryBytes switch
        {
            null => "",
            0 => ", no memory",
            var bytes => $", {Display.Number(bytes / (double)(1L << 30), 1)} GiB",
        };
        var forbidden = cpus.Exists(cpu => !cpu.Allowed) ? $" (not allowed: {Describe(cpus.Where(cpu => !cpu.Allowed))})" : "";
        var branch = parent.AddNode(Label($"Node {node}: {(cpus.Count == 0 ? "no CPUs" : $"CPUs {Describe(cpus)}")}{forbidden}{memory}"));
        foreach (var l3 in cpus.GroupBy(cpu => cpu.L3).OrderBy(l3 => l3.Key))
        {
            var cores = l3.GroupBy(cpu => cpu.Core).ToList();
            var siblings = cores.Count < l3.Count() ? string.Join(' ', cores.Select(core => $"({Describe(core)})")) : Describe(l3);
            branch.AddNode(Label($"L3 {l3.Key}: {Display.Count(cores.Count, "core")}, {siblings}"));
        }

        foreach (var drive in machine.Drives.Where(drive => drive.Node == node))
        {
            branch.AddNode(Label($"Drive {drive.Serial ?? "without a serial"} at {drive.Path}"));
        }
    }

    private static void PrintDrives(Machine machine)
    {
        Terminal.Line();
        if (machine.Drives.Count == 0)
        {
            Terminal.Line("No drives were found.");
            return;
        }

        Terminal.Table(
            ["Serial", "Path", "Model", "Firmware", ">Capacity", "Bus", "Driver", "PCIe link", "Node", "In use"],
            machine.Drives.Select(drive => new[]
            {
                drive.Serial, drive.Path, drive.Model, drive.Firmware, Display.Capacity(drive.CapacityBytes), drive.Bus,
                drive.Driver is null ? null : $"{drive.Driver} {drive.DriverVersion}".Trim(),
                drive.Pcie?.DescribeLink(),
                $"{(object?)drive.Node ?? "unknown"}",
                drive.InUse.Count == 0 ? "no" : string.Join("; ", drive.InUse),
            }));
    }

    private static string Describe(IEnumerable<Cpu> cpus) => CpuId.Describe(cpus.Select(cpu => cpu.Id));

    private static Text Label(string text) => new(Terminal.Printable(text));
}
