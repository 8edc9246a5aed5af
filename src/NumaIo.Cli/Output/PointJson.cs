using System.Text.Json;
using System.Text.Json.Nodes;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Points;
using NumaIo.Model.Text;

namespace NumaIo.Cli.Output;

/// <summary>The keys that name a point and its drives, which <c>plan</c> and <c>results</c> share. Scripts rely on these names.</summary>
internal static class PointJson
{
    public static JsonObject Of(Point point, object more) =>
        Merge(
            new
            {
                point.Id,
                point.NumaProfile,
                Workload = point.Workload.Name,
            },
            Of(point.Workload.Known),
            new
            {
                point.Placement,
                point.Kind,
                point.FromNode,
                DriveCount = point.Drives.Count,
            },
            more
        );

    public static Dictionary<string, object?> Of(WorkloadValues values) =>
        WorkloadKey.All.ToDictionary(key => key.Name, key => key.Value(values));

    /// <summary>All null where there is no workload.</summary>
    public static Dictionary<string, object?> OptionalKeys(WorkloadValues? values) =>
        WorkloadKey.All.Where(key => key.IsOptional).ToDictionary(key => key.Name, key => key.Value(values ?? new()));

    public static JsonObject Of(PlacedTarget drive, object? more = null) =>
        Merge(
            new
            {
                drive.Target.Serial,
                drive.Target.Path,
                drive.Target.Model,
                drive.Target.Node,
                drive.Locality,
                drive.Cpus,
            },
            more ?? new { }
        );

    public static JsonObject Merge(params object[] parts) =>
        new(
            parts
                .SelectMany(part => JsonSerializer.SerializeToNode(part, JsonFormat.Options)!.AsObject())
                .Select(member => KeyValuePair.Create(member.Key, member.Value?.DeepClone()))
        );
}
