using System.Xml;
using System.Xml.Linq;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;

namespace NumaIo.Platform.Hwloc;

/// <summary>Reads a machine from the XML that <c>lstopo</c> exports, in hwloc's formats 1, 2 and 3.</summary>
public static class HwlocReader
{
    // On Windows hwloc numbers a CPU as 64 times its group, plus its index.
    private const int GroupStride = 64;

    public static Machine Read(string xml, string fileName)
    {
        try
        {
            return Read(HwlocFile.Load(xml));
        }
        catch (XmlException failure)
        {
            throw HwlocFile.Invalid(fileName, failure);
        }
    }

    private static Machine Read(XElement topology)
    {
        if (topology.Name != "topology" || topology.Element("object") is not { } root)
        {
            throw topology.Fault("expected <topology> with an <object> in it");
        }

        var format = HwlocFile.ParseNumber(topology.Text("version")?.Split('.')[0] ?? "1");
        if (format is not (1 or 2 or 3))
        {
            throw topology.Fault("only formats 1 to 3 are known (newer releases write format 2 with --export-xml-flags v2)");
        }

        var objects = root.DescendantsAndSelf("object").ToList();
        if (objects.Where(item => item.Kind() == "Machine").ElementAtOrDefault(1) is { } second)
        {
            throw second.Fault("it describes more than one machine");
        }

        List<Unknown> unknowns = [];
        var host = Host(objects, name => topology.Info(name) ?? root.Info(name));
        var nodes = new HwlocNodes(topology, objects);
        var cpus = Cpus(root, objects, nodes, unknowns);
        return new Machine
        {
            Synthetic = (topology.Info("Backend") ?? root.Info("Backend")) == "Synthetic",
            Host = host,
            Cpus = host.Os == OsKind.Windows ? cpus.ConvertAll(cpu => cpu with { Group = cpu.Index / GroupStride, Index = cpu.Index % GroupStride }) : cpus,
            Nodes = nodes.All(),
            Drives = HwlocDrives.Read(objects, format == 3, device => nodes.Near(device, cpus), unknowns),
            Unknowns = unknowns,
        };
    }

    private static HostInfo Host(List<XElement> objects, Func<string, string?> info)
    {
        var windows = info("Backend") == "Windows" || info("OSName") == "Windows" || info("WindowsBuildEnvironment") is not null;
        return new()
        {
            Os = windows ? OsKind.Windows : OsKind.Linux,
            Name = info("HostName"),
            OsVersion = info("OSRelease"),
            CpuModel = objects.Select(item => item.Info("CPUModel")).FirstOrDefault(model => model is not null),
            L3Bytes = objects.Where(IsL3).Max(cache => cache.Number("cache_size")) is > 0 and var bytes ? bytes : null,
            SystemVendor = info("DMISysVendor"),
            SystemModel = info("DMIProductName"),
            BiosVersion = info("DMIBIOSVersion"),
        };
    }

    private static List<Cpu> Cpus(XElement root, List<XElement> objects, HwlocNodes nodes, List<Unknown> unknowns)
    {
        var allowed = root.Bitmap("allowed_cpuset");
        var online = root.Bitmap("online_cpuset");
        var units = objects.Where(item => item.Kind() == "PU" && online?.Contains(item.OsIndex()) != false).OrderBy(HwlocFile.OsIndex).ToList();
        if (units.Count == 0)
        {
            throw root.Fault("the machine has no processors (PU objects)");
        }

        if (units.GroupBy(HwlocFile.OsIndex).FirstOrDefault(same => same.Count() > 1) is { } repeated)
        {
            throw repeated.Last().Fault($"processor {repeated.Key} appears twice");
        }

        Note("L3 domains", unit => !unit.Ancestors().Any(IsL3), "has no L3 cache in the file, so its package stands in for one");
        Note("NUMA nodes", unit => nodes.Of(unit) is null, $"is on no node in the file, so is shown on node {nodes.Unlisted}");

        Dictionary<XElement, int> cores = [], l3s = [], packages = [];
        return units.ConvertAll(unit =>
        {
            var package = unit.Ancestors().FirstOrDefault(item => item.Kind() is "Package" or "Socket") ?? root;
            var core = unit.Ancestors().FirstOrDefault(item => item.Kind() == "Core") ?? unit;
            var l3 = unit.Ancestors().FirstOrDefault(IsL3) ?? package;
            return new Cpu(0, unit.OsIndex(), Number(cores, core), Number(l3s, l3), nodes.Of(unit) ?? nodes.Unlisted, Number(packages, package))
            {
                Allowed = allowed?.Contains(unit.OsIndex()) != false,
            };
        });

        void Note(string what, Predicate<XElement> lacks, string consequence)
        {
            if (units.FindAll(lacks) is [_, ..] lacking)
            {
                unknowns.Add(new(what, $"each of CPUs {Display.Ranges(lacking.Select(HwlocFile.OsIndex))} {consequence}"));
            }
        }
    }

    private static bool IsL3(XElement item) => item.Kind() == "L3Cache" || (item.Kind() == "Cache" && item.Text("depth") == "3");

    private static int Number(Dictionary<XElement, int> numbers, XElement item) => numbers.TryGetValue(item, out var number) ? number : numbers[item] = numbers.Count;
}
