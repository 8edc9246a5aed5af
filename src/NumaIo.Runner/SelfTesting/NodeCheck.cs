using NumaIo.Analysis.Doctor;
using NumaIo.Model.Machines;
using NumaIo.Platform.Probing;
using NumaIo.Platform.SecondSources;

namespace NumaIo.Runner.SelfTesting;

/// <summary>Each drive must be on the node that discovery gave.</summary>
internal static class NodeCheck
{
    private const string Id = "self-test-nodes";
    private const string Remedy = "Local placement may be remote: put the right node in a machine file for --machine.";

    public static Check Run(Subject subject)
    {
        var machine = subject.Machine;
        if (subject.IsWindows)
        {
            var cim = Cim.Nodes(subject.Probes);
            return Outcomes.OfDrives(
                Id,
                machine.Drives.Select(drive => Judge(drive, "CIM", NodeIn(cim, drive))),
                "CIM gives the same node for",
                Remedy
            );
        }

        var outcomes = Readings.AtOnce(machine.Drives.Where(drive => drive.IsNvme), drive =>
            Judge(drive, "local_cpulist", NodeOf(LinuxDevices.LocalCpus(subject.Probes, drive), machine))
        );
        return Outcomes.OfDrives(Id, outcomes, "The PCI device's local CPUs are on the same node for", Remedy);
    }

    private static Reading<int?> NodeIn(Reading<CimDisk[]> cim, Drive drive) =>
        cim.Then<int?>(disks => new(Array.Find(disks, disk => disk.Path == drive.Path)?.Node));

    // A device without a node has every CPU as local.
    private static Reading<int?> NodeOf(Reading<int[]> local, Machine machine) =>
        local.Then<int?>(cpus =>
            new(
                machine.Cpus.IntersectBy(cpus, cpu => cpu.Index).Select(cpu => cpu.Node).Distinct().ToList()
                    is [var only]
                    ? only
                    : null
            )
        );

    private static DriveOutcome Judge(Drive drive, string source, Reading<int?> theirs) =>
        (drive.Node, theirs.Value) switch
        {
            (_, null) => new(drive, CheckStatus.Unknown, theirs.Error ?? $"{source} gives no node"),
            (null, var node) => new(drive, CheckStatus.Unknown, $"NumaIo read no node, and {source} gives {node}"),
            var (ours, node) when ours != node => new(
                drive,
                CheckStatus.Fail,
                $"NumaIo reads node {ours}, and {source} gives {node}"
            ),
            _ => new(drive, CheckStatus.Pass),
        };
}
