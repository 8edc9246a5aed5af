using NumaIo.Model.Memory;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;

namespace NumaIo.Reports.Charts;

/// <summary>Bandwidth or latency from each node's CPUs to each node's memory, as a heat map.</summary>
internal static class MemoryMatrix
{
    /// <param name="all">The results of every profile, which share one scale so that their shades compare.</param>
    public static IEnumerable<Chart> Of(MemoryResult result, string? numaProfile, IReadOnlyList<MemoryResult> all)
    {
        List<int> columns = [.. result.Matrix.Select(pair => pair.MemoryNode).Distinct()];
        List<int> rows = [.. result.Matrix.Select(pair => pair.CpuNode).Distinct()];
        Chart? Map(string name, string unit, string method, Func<NodePair, double?> figure)
        {
            var most = all.SelectMany(other => other.Matrix).Max(figure);
            var cells = result.Matrix.Select(pair => new HeatCell(
                rows.IndexOf(pair.CpuNode),
                columns.IndexOf(pair.MemoryNode),
                Display.Brief(figure(pair)),
                figure(pair) is { } value ? Spot.Exact(value, unit) : "Skipped",
                figure(pair) / most
            ));
            return new HeatMap(
                $"Memory {name} by node, {unit}",
                "Memory of node",
                [.. columns.Select(node => $"{node}")],
                [.. rows.Select(node => $"CPUs of node {node}")],
                [.. cells]
            ).ToChart(
                Labels.Join(method, numaProfile),
                $"A stronger shade is higher, from 0 to {Display.Brief(most)}{(all.Count > 1 ? " in every profile" : "")}."
            );
        }

        Chart?[] maps =
        [
            Map("bandwidth", "GB/s", "STREAM-style Triad on all of a node's cores", pair => pair.GbPerSecond),
            Map("latency", "ns", "A random pointer chase on one core", pair => pair.LatencyNs),
        ];
        return maps.OfType<Chart>();
    }
}
