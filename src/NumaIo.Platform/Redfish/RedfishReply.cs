using System.Net;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace NumaIo.Platform.Redfish;

/// <param name="Body">Empty when the reply is not a JSON object.</param>
internal sealed record RedfishReply(HttpStatusCode Status, JsonObject Body, string? ETag, string? Location)
{
    public string? Token { get; init; }

    public TimeSpan? RetryAfter { get; init; }

    public bool Succeeded => (int)Status is >= 200 and < 300;

    /// <summary>An iDRAC whose data sources are not up yet, or an iLO whose server is in POST.</summary>
    public bool IsNotReady => Says("SYS518") || Says("InvalidOperationForSystemState");

    public bool IsTransient => IsNotReady || (int)Status is 429 or 502 or 503 or 504;

    public bool RefusesETag => Status is HttpStatusCode.PreconditionFailed or HttpStatusCode.PreconditionRequired;

    /// <summary>The BMC's own words for a refusal.</summary>
    public string Reason
    {
        get
        {
            var details = Body.At("error", "@Message.ExtendedInfo")
                .Items()
                .Select(info => $"{info.Text("Message")} ({info.Text("MessageId")})".Trim());
            return $"{(int)Status} {Status}. {string.Join(' ', details.DefaultIfEmpty(Body.Text("error", "message")))}".TrimEnd();
        }
    }

    /// <summary>Whether this is a refusal with that message, of any registry and version.</summary>
    public bool Says(string messageId) =>
        !Succeeded
        && Body.At("error", "@Message.ExtendedInfo")
            .Items()
            .Select(info => info.Text("MessageId"))
            .Append(Body.Text("error", "code"))
            .Any(id => id?.Split('.')[^1] == messageId);
}

/// <summary>Reads JSON whose shape cannot be relied on: whatever is missing, or of another type, is null.</summary>
internal static class RedfishJson
{
    public static JsonNode? At(this JsonNode? node, params string[] path) =>
        path.Aggregate(node, (parent, key) => (parent as JsonObject)?[key]);

    public static string? Text(this JsonNode? node, params string[] path) => (node.At(path) as JsonValue)?.ToString();

    public static string? Link(this JsonNode? node, params string[] path) => node.At(path).Text("@odata.id");

    public static IEnumerable<JsonNode> Items(this JsonNode? node) => (node as JsonArray)?.OfType<JsonNode>() ?? [];

    public static JsonObject Parse(byte[] bytes)
    {
        try
        {
            using var document = JsonDocument.Parse(bytes.AsMemory(bytes is [0xEF, 0xBB, 0xBF, ..] ? 3 : 0));
            return Copy(document.RootElement.Clone()) as JsonObject ?? [];
        }
        catch (JsonException)
        {
            return [];
        }
    }

    // JsonNode throws on first use of an object that repeats a key, as some firmware does.
    private static JsonNode? Copy(JsonElement element) =>
        element.ValueKind switch
        {
            JsonValueKind.Object => new JsonObject(
                element
                    .EnumerateObject()
                    .DistinctBy(member => member.Name)
                    .Select(member => KeyValuePair.Create(member.Name, Copy(member.Value)))
            ),
            JsonValueKind.Array => new JsonArray([.. element.EnumerateArray().Select(Copy)]),
            _ => JsonValue.Create(element),
        };
}
