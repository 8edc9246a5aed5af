using NumaIo.Model.Machines;

namespace NumaIo.Model.Numa;

/// <summary>Firmware's distances between nodes. Windows gives none.</summary>
public sealed class NodeDistances(Machine machine)
{
    private readonly Dictionary<int, NumaNode> nodes = machine
        .Nodes.DistinctBy(node => node.Id)
        .ToDictionary(node => node.Id);

    public int? Between(int from, int to) =>
        nodes.GetValueOrDefault(from)?.Distances is { } row && row.TryGetValue(to, out var distance) ? distance : null;
}
