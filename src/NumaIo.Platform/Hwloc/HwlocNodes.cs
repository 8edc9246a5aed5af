using System.Globalization;
using System.Xml.Linq;
using NumaIo.Model.Machines;

namespace NumaIo.Platform.Hwloc;

/// <summary>The NUMA nodes of an export, and which CPUs and devices belong to them.</summary>
internal sealed class HwlocNodes
{
    // Linux's own limit.
    private const int MostNodes = 1024;

    private readonly XElement _topology;
    private readonly List<XElement> _nodes;
    private readonly List<(int Id, HwlocBitmap? Cpus)> _claims;
    private readonly bool _onlyOne;

    public HwlocNodes(XElement topology, List<XElement> objects)
    {
        _topology = topology;
        _nodes = [.. objects.Where(item => item.Kind() == "NUMANode").DistinctBy(HwlocFile.OsIndex)];
        if (_nodes.Count > MostNodes)
        {
            throw topology.Fault($"it has more than {MostNodes} NUMA nodes");
        }

        // From format 2 a node without CPUs (CXL, HBM, NVDIMM) claims those near it. They belong to the plain, narrowest, first node.
        _claims =
        [
            .. _nodes.Select(node => (Special: node.Subtype() is not (null or "DRAM"), Id: node.OsIndex(), Cpus: node.Bitmap("cpuset")))
                .OrderBy(node => node.Special).ThenBy(node => node.Cpus?.Count).ThenBy(node => node.Id).Select(node => (node.Id, node.Cpus)),
        ];

        // An export from inside a cpuset leaves out the forbidden nodes, but still counts them here.
        _onlyOne = _nodes.Count == 0 || (_nodes.Count == 1 && objects[0].Bitmap("complete_nodeset")?.Count is null or <= 1);
        Unlisted = _nodes.Count == 0 ? 0 : _claims.Max(node => node.Id) + 1;
    }

    /// <summary>An id for the CPUs whose node the file leaves out.</summary>
    public int Unlisted { get; }

    public int? Of(XElement unit)
    {
        var cpu = unit.OsIndex();
        return _nodes.Count == 0 ? 0 : _claims.Where(node => node.Cpus?.Contains(cpu) == true).Select(node => (int?)node.Id).FirstOrDefault();
    }

    /// <summary>A device's node, when the part of the machine that it hangs from has just one.</summary>
    public int? Near(XElement device, List<Cpu> cpus)
    {
        if (_onlyOne)
        {
            return _claims.FirstOrDefault().Id;
        }

        // Devices of unknown locality hang from the root.
        if (device.Ancestors("object").FirstOrDefault(item => item.Text("cpuset") is not null) is not { } place || place.Parent == _topology)
        {
            return null;
        }

        var near = place.Bitmap("cpuset")!;
        var nodes = near.Count > 0 ? cpus.Where(cpu => near.Contains(cpu.Index)).Select(cpu => cpu.Node) : place.Bitmap("nodeset")?.Members ?? [];
        return nodes.Distinct().ToList() is [var only] && only != Unlisted ? only : null;
    }

    public IReadOnlyList<NumaNode> All()
    {
        var (ids, matrix) = Latencies();
        var whole = ids.Count > 0 && matrix.Count == (long)ids.Count * ids.Count && ids.Distinct().Count() == ids.Count;

        // hwloc leaves out a size of zero, so a missing one is unknown only when no node has any.
        long? absentSize = _nodes.Exists(node => node.Number("local_memory") > 0) ? 0 : null;
        return
        [
            .. _nodes.OrderBy(HwlocFile.OsIndex).Select(node => new NumaNode(
                node.OsIndex(),
                node.Number("local_memory") ?? absentSize,
                whole && ids.IndexOf(node.OsIndex()) is >= 0 and var row ? ids.Zip(matrix.GetRange(row * ids.Count, ids.Count)).ToDictionary() : null)),
        ];
    }

    private (List<int> Ids, List<int> Matrix) Latencies()
    {
        const int MeansLatency = 4;
        var table = _topology.Elements("distances2").FirstOrDefault(item => item.Kind() == "NUMANode" && item.Text("indexing") == "os"
            && item.Text("name") is null or "NUMALatency" && (item.Number("kind") & MeansLatency) != 0);
        if (table is not null)
        {
            return (Numbers(table, "indexes"), Numbers(table, "u64values"));
        }

        // Format 1 lists the nodes in the order of the tree, as multiples of a base.
        var old = _topology.Element("object")!.Elements("distances").FirstOrDefault(item => item.Number("nbobjs") == _nodes.Count);
        return old is null
            ? ([], [])
            : (_nodes.ConvertAll(HwlocFile.OsIndex), [.. old.Elements("latency").Select(item => (int)Math.Round(Real(item, "value") * Real(old, "latency_base")))]);
    }

    private static List<int> Numbers(XElement table, string name) =>
    [
        .. table.Elements(name).SelectMany(part => part.Value.Split((char[]?)null, StringSplitOptions.RemoveEmptyEntries))
            .Select(word => HwlocFile.ParseNumber(word) is <= int.MaxValue and var number ? (int)number : throw table.Fault("a distance is not a whole number")),
    ];

    private static double Real(XElement item, string attribute) =>
        double.TryParse(item.Text(attribute), CultureInfo.InvariantCulture, out var value) && value is >= 0 and <= HwlocFile.LargestIndex
            ? value
            : throw item.Fault($"{attribute} is not a distance");
}
