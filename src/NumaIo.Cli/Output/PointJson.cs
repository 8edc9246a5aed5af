using System.Text.Json;
using System.Text.Json.Nodes;
using NumaIo.Model.Points;
using NumaIo.Model.Text;

namespace NumaIo.Cli.Output;

/// <summary>The keys that name a point and its drives, which <c>plan</c> and <c>results</c> share. Scripts rely on these names.</summary>
internal static class PointJson
{
    public static JsonObject Of(Point point, object more) => Merge(
        new
        {
            point.Id,
            point.NumaProfile,
            Workload = point.Workload.Name,
            point.Workload.Known.Pattern,
            point.Workload.Known.BlockSize,
            point.Workload.Known.WritePercent,
            point.Workload.Known.Threads,
            point.Workload.Known.QueueDepth,
            point.Placement,
            point.Kind,
            point.FromNode,
            DriveCount = point.Drives.Count,
        },
        more);

    public static JsonObject Of(PlacedTarget drive, object? more = null) =>
        Merge(new { drive.Target.Serial, drive.Target.Path, drive.Target.Model, drive.Target.Node, drive.Locality, drive.Cpus }, more ?? new { });

    private static JsonObject Merge(object first, object second)
    {
        var merged = JsonSerializer.SerializeToNode(first, JsonFormat.Options)!.AsObject();
        var added = JsonSerializer.SerializeToNode(second, JsonFormat.Options)!.AsObject();
        foreach (var (key, value) in added.ToList())
        {
            added.Remove(key);
            merged.Add(key, value);
        }

        return merged;
    }
}
