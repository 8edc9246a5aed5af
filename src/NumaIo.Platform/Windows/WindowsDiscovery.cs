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

        var nodes = Nodes(inquiry, layout);
        return new Machine
        {
            Host = HostReader.Read(inquiry) with { L3Bytes = layout?.L3Bytes },
            Cpus = cpus,
            Nodes = nodes,
            Drives = new DriveReader(inquiry, OnlyNode(layout, nodes)).All(),
            Unknowns = inquiry.Unknowns,
        };
    }

    internal static Drive? Inspect(IProbes probes, int diskNumber)
    {
        var inquiry = new Inquiry(probes);
        var layout = Processors(inquiry).Value;
        return new DriveReader(inquiry, OnlyNode(layout, Nodes(inquiry, layout))).One(diskNumber);
    }

    internal static Answer<IReadOnlyList<CpuTimes>> CpuTimes(Inquiry inquiry, int group) =>
        inquiry.Ask("cpu-times", $"{group}", () => SystemCalls.ProcessorTimes(group), buffer => CpuTimesDecoder.Decode(buffer, group));

    private static Answer<ProcessorLayout> Processors(Inquiry inquiry) => inquiry.Ask("processors", "all", SystemCalls.Processors, ProcessorDecoder.Decode);

    private static int? OnlyNode(ProcessorLayout? layout, List<NumaNode> nodes) => layout is not null && nodes is [var only] ? only.Id : null;

    // Node numbers can have gaps, so one that has no processor record counts only if it has memory.
    private static List<NumaNode> Nodes(Inquiry inquiry, ProcessorLayout? layout)
    {
        var listed = layout?.Nodes ?? [];
        var highest = inquiry.Ask("nodes", "highest", SystemCalls.HighestNode, buffer => buffer.U32(0)).Value;
        List<NumaNode> nodes = [];
        foreach (var id in listed.Union(Enumerable.Range(0, highest < MaxNodes ? (int)highest + 1 : 0)).Order())
        {
            var memory = inquiry.Ask<long?>("nodes", $"free-memory {id}", () => SystemCalls.FreeMemory(id), buffer => buffer.I64(0));
            if (listed.Contains(id) || memory.Value > 0)
            {
                nodes.Add(new(id, inquiry.Note($"memory of node {id}", memory)));
            }
        }

        return nodes;
    }
}
