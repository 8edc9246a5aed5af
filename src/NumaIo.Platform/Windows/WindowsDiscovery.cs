using NumaIo.Model.Machines;
using NumaIo.Platform.Probing;
using NumaIo.Platform.Windows.Decoding;
using NumaIo.Platform.Windows.Native;

namespace NumaIo.Platform.Windows;

/// <summary>Describes a Windows machine. Windows is asked only through the probes, so a replay runs on any system.</summary>
public static class WindowsDiscovery
{
    private const int MaxNodes = 1024;

    public static Machine Discover(IProbes probes)
    {
        var inquiry = new Inquiry(probes);
        var layout = inquiry.Note("processors", Processors(inquiry));
        inquiry.Unknowns.AddRange(layout?.Gaps ?? []);
        var cpus = JobLimits.Apply(inquiry, layout?.Cpus ?? []);

        // Not part of the machine, but a bundle should show whether a run could read them.
        foreach (var group in cpus.Select(cpu => cpu.Group).Distinct())
        {
            inquiry.Note($"CPU times of group {group}", CpuTimes(inquiry, group));
        }

        var nodes = NodeIds(inquiry, layout);
        return new Machine
        {
            Host = HostReader.Read(inquiry) with { L3Bytes = layout?.L3Bytes },
            Cpus = cpus,
            Nodes = nodes.ConvertAll(id => Node(inquiry, id, alone: nodes.Count == 1)),
            Drives = new DriveReader(inquiry, OnlyNode(layout, nodes)).All(),
            Unknowns = inquiry.Unknowns,
        };
    }

    internal static Drive? Inspect(IProbes probes, int diskNumber)
    {
        var inquiry = new Inquiry(probes);
        var layout = Processors(inquiry).Value;
        return new DriveReader(inquiry, OnlyNode(layout, NodeIds(inquiry, layout))).One(diskNumber);
    }

    internal static Answer<IReadOnlyList<CpuTimes>> CpuTimes(Inquiry inquiry, int group) =>
        inquiry.Ask(
            "cpu-times",
            $"{group}",
            () => SystemCalls.ProcessorTimes(group),
            buffer => CpuTimesDecoder.Decode(buffer, group)
        );

    private static Answer<ProcessorLayout> Processors(Inquiry inquiry) =>
        inquiry.Ask("processors", "all", SystemCalls.Processors, ProcessorDecoder.Decode);

    private static int? OnlyNode(ProcessorLayout? layout, List<int> nodes) =>
        layout is not null && nodes is [var only] ? only : null;

    // Node numbers can have gaps, so one that has no processor record counts only if it has memory.
    private static List<int> NodeIds(Inquiry inquiry, ProcessorLayout? layout)
    {
        var listed = layout?.Nodes ?? [];
        var highest = inquiry.Ask("nodes", "highest", SystemCalls.HighestNode, buffer => buffer.U32(0)).Value;
        var others = Enumerable.Range(0, highest < MaxNodes ? (int)highest + 1 : 0).Except(listed);
        return
        [
            .. listed
                .Concat(others.Where(id => FreeMemory(inquiry, id).Value > 0 || InstalledMemory(inquiry, id).Value > 0))
                .Order(),
        ];
    }

    // With several nodes the free memory leaves out standby pages, so it falls to nothing as the file cache fills.
    private static NumaNode Node(Inquiry inquiry, int id, bool alone) =>
        new(id, inquiry.Note($"memory of node {id}", alone ? FreeMemory(inquiry, id) : InstalledMemory(inquiry, id)));

    private static Answer<long?> FreeMemory(Inquiry inquiry, int node) =>
        inquiry.Ask<long?>("nodes", $"free-memory {node}", () => SystemCalls.FreeMemory(node), buffer => buffer.I64(0));

    private static Answer<long?> InstalledMemory(Inquiry inquiry, int node)
    {
        var total = inquiry.Ask<long?>(
            "counters",
            $"node-mebibytes {node}",
            () => CounterCalls.Value($@"\NUMA Node Memory({node})\Total MBytes"),
            buffer => buffer.I64(8) << 20
        );

        // A 0 would keep the node out of the memory tests.
        return total.Value == 0 && FreeMemory(inquiry, node).Value > 0
            ? new(null, Error: "Windows counts no memory on it, and yet some is free there")
            : total;
    }
}
