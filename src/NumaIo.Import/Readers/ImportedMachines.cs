using System.Xml.Linq;
using NumaIo.Engines.DiskSpd;
using NumaIo.Model.Machines;

namespace NumaIo.Import.Readers;

/// <summary>The machine, as far as a report describes it.</summary>
internal static class ImportedMachines
{
    private const string NotReported = "not in the imported report";

    public static Machine Fio(OsKind? os) => new()
    {
        Host = new() { Os = os ?? OsKind.Linux },
        Cpus = [],
        Unknowns = [.. new[] { os is null ? "operating system" : null, "processors", "drives" }.OfType<string>().Select(what => new Unknown(what, NotReported))],
    };

    public static Machine DiskSpd(string? name, IReadOnlyList<Cpu>? cpus = null, bool hasL3 = false, string? cpuModel = null) => new()
    {
        Host = new() { Os = OsKind.Windows, Name = name, CpuModel = cpuModel },
        Cpus = cpus ?? [],
        Unknowns = [.. new[] { cpus is not { Count: > 0 } ? "processors" : hasL3 ? null : "L3 domains", "drives" }.OfType<string>().Select(what => new Unknown(what, NotReported))],
    };

    public static List<CpuId> ActiveCpus(XElement? system) => [.. Topology(system, "Group").SelectMany(DiskSpdXmlReader.CpusOf)];

    public static Machine FromXml(DiskSpdReport report, List<CpuId> active)
    {
        var system = report.System;
        var cores = Members(Topology(system, "Core").Concat(Topology(system, "HyperThread")));
        var nodes = Members(Topology(system, "Node"), "Node");
        var packages = Members(Topology(system, "Socket"));
        var caches = Members(Topology(system, "Cache").Where(cache => (string?)cache.Attribute("Level") == "3"));
        var hasL3 = active.TrueForAll(caches.ContainsKey);
        var cpus = active.TrueForAll(cpu => cores.ContainsKey(cpu) && nodes.ContainsKey(cpu) && packages.ContainsKey(cpu))
            ? active.ConvertAll(cpu => new Cpu(cpu.Group, cpu.Index, cores[cpu], (hasL3 ? caches : packages)[cpu], nodes[cpu], packages[cpu]))
            : null;
        return DiskSpd(report.ComputerName, cpus, hasL3, ((string?)system?.Element("ProcessorName"))?.Trim());
    }

    private static IEnumerable<XElement> Topology(XElement? system, string name) => system?.Elements("ProcessorTopology").Elements(name) ?? [];

    // The mask is on the element itself or on its Group children, by version.
    private static Dictionary<CpuId, int> Members(IEnumerable<XElement> parts, string? numberedBy = null)
    {
        var members = new Dictionary<CpuId, int>();
        var position = 0;
        foreach (var part in parts)
        {
            foreach (var cpu in part.DescendantsAndSelf().SelectMany(DiskSpdXmlReader.CpusOf))
            {
                members[cpu] = (numberedBy is null ? null : (int?)part.Attribute(numberedBy)) ?? position;
            }

            position++;
        }

        return members;
    }
}
