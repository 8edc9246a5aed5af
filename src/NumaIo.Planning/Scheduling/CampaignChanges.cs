using System.Text.Json;
using System.Text.Json.Nodes;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Text;

namespace NumaIo.Planning.Scheduling;

/// <summary>How two campaigns differ, key by key. A new description is no difference, and nor is tracing.</summary>
public static class CampaignChanges
{
    private const int LongestShown = 120;

    public static IReadOnlyList<string> Between(Campaign before, Campaign now) =>
        [.. Between("", Node(before), Node(now))];

    private static JsonNode? Node(Campaign campaign) =>
        JsonSerializer.SerializeToNode(
            campaign with
            {
                Description = null,
                Trace = false,
                KeepTrace = false,
            },
            JsonFormat.Compact
        );

    private static IEnumerable<string> Between(string path, JsonNode? before, JsonNode? now) =>
        (before, now) switch
        {
            _ when JsonNode.DeepEquals(before, now) => [],
            (JsonObject a, JsonObject b) => a.Concat(b)
                .Select(member => member.Key)
                .Distinct()
                .SelectMany(key => Between($"{path}.{key}", a[key], b[key])),
            (JsonArray { Count: > 0 } a, JsonArray b) when a.Count == b.Count && a[0] is JsonObject => Enumerable
                .Range(0, a.Count)
                .SelectMany(position => Between($"{path}[{position}]", a[position], b[position])),
            _ => [$"the campaign's {path.TrimStart('.')} was {Show(before)} and is now {Show(now)}"],
        };

    private static string Show(JsonNode? value) =>
        (value?.ToJsonString() ?? "not set") switch
        {
            { Length: > LongestShown } text => value is JsonArray list
                ? $"a list of {list.Count}"
                : text[..LongestShown] + "...",
            var text => text,
        };
}
