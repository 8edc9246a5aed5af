using NumaIo.Engines;
using NumaIo.Engines.Fio;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;

namespace NumaIo.Runner.Measuring;

/// <summary>Chooses the node that each drive's engine takes its buffers from.</summary>
internal sealed class MemoryNodes(Machine machine, IEngine engine)
{
    // A fio that cannot set a policy fails the job, so it is tried first.
    private readonly Lazy<bool> _usable = new(() =>
        engine is not FioEngine fio || (machine.NodeIds().Count > 1 && EngineCheck.CanPreferNodes(fio))
    );

    public Load Assign(Load load) =>
        _usable.Value ? load with { MemoryNodes = [.. load.Drives.Select(drive => Wanted(load, drive))] } : load;

    // A placement away from the drive is there to show what that costs, so its buffers go with its threads, or are left to the OS.
    private int? Wanted(Load load, PlacedTarget drive)
    {
        if (load.Extents is not null || drive.Locality is Locality.Local or Locality.SameMemoryDomain)
        {
            return drive.Target.Node;
        }

        var nodes = machine.Cpus.Where(cpu => drive.Cpus.Contains(cpu.Id)).Select(cpu => cpu.Node).Distinct().ToList();
        return nodes is [var only] ? only : null;
    }
}
