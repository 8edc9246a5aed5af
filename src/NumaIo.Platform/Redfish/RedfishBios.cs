using System.Net;
using System.Text.Json;
using System.Text.Json.Nodes;
using NumaIo.Model;
using NumaIo.Model.Numa;

namespace NumaIo.Platform.Redfish;

/// <summary>A server's BIOS settings, through one session with its BMC.</summary>
public sealed class RedfishBios(BmcAccess bmc, CancellationToken cancel) : IDisposable
{
    private const int MostRounds = 3;

    private readonly RedfishSession _session = new(bmc, cancel);

    public BiosState Read()
    {
        var seen = Look();
        return seen.State with { Registry = RegistryReader.Fetch(_session, seen.Link, seen.Bios.Text("AttributeRegistry"), seen.State.Current) };
    }

    /// <summary>Makes the next restart give these values and change nothing else. Calling it again does no harm.</summary>
    /// <param name="isOurs">Whether a pending change may be replaced. Any other that is not among the values stops it.</param>
    /// <returns>On a Dell, the job that will apply them.</returns>
    public string? Stage(IReadOnlyDictionary<string, string> values, Func<BiosChange, bool> isOurs)
    {
        string? location = null;
        var trouble = "it accepts the change, but does not show it as pending";

        // Each round starts from what the BMC holds, since a request that got no answer may have been carried out.
        for (var round = 0; ; round++)
        {
            var seen = Look();
            var wanted = seen.State.ChangesTo(values);
            ThrowIfOthersPending(seen.State, change => isOurs(change) || wanted.Contains(change));
            var dell = seen.State.Vendor == BiosVendor.Dell ? new DellJobs(_session, seen.PendingLink, seen.Pending.Body) : null;
            if (seen.State.Pending.ToHashSet().SetEquals(wanted))
            {
                return wanted.Count > 0 ? dell?.Schedule(location) : null;
            }

            if (round > MostRounds)
            {
                throw _session.Failure("bmc-refused", $"The BMC at {bmc} did not stage the change: {trouble}");
            }

            _session.Pause(round);
            if (dell is not null && seen.State.Pending.Count > 0)
            {
                dell.Cancel();
                continue;
            }

            try
            {
                var reply = Patch(seen, wanted);
                trouble = reply.Succeeded ? trouble : reply.Reason;
                location = reply.Status == HttpStatusCode.PreconditionFailed ? null : _session.Expect(reply, $"set {BiosChange.Describe(wanted)}").Location;
            }
            catch (NumaIoException silence) when (silence.Id == RedfishSession.Unreachable && round < MostRounds)
            {
                trouble = silence.Message;
            }
        }
    }

    /// <summary>Waits for a Dell job that a restart has set going, and says how it ended.</summary>
    public string AwaitJob(string job) => _session.Redacted(DellJobs.Describe(job, DellJobs.Await(_session, job)));

    public static void ThrowIfOthersPending(BiosState bios, Func<BiosChange, bool> isOurs)
    {
        if (bios.Pending.Where(change => !isOurs(change)).ToList() is [_, ..] others)
        {
            throw new NumaIoException(
                "bios-pending",
                $"The BIOS already has a pending change, which a restart would apply too: {BiosChange.Describe(others)}. "
                + "NumaIo has left it alone. Apply it with a restart, or discard it in the BMC, and try again.");
        }
    }

    public void Dispose() => _session.Dispose();

    private RedfishReply Patch(Snapshot seen, IReadOnlyList<BiosChange> wanted)
    {
        var undone = seen.State.Pending.Select(change => change with { To = change.From });
        var attributes = wanted.Concat(undone).DistinctBy(change => change.Name)
            .Select(change => KeyValuePair.Create(change.Name, Typed(change.To, like: seen.Bios.At("Attributes", change.Name))));
        var body = new JsonObject { ["Attributes"] = new JsonObject(attributes) };
        if (seen.Bios.At("@Redfish.Settings", "SupportedApplyTimes").Items().Any(time => time.Text() == "OnReset"))
        {
            body["@Redfish.SettingsApplyTime"] = new JsonObject { ["ApplyTime"] = "OnReset" };
        }

        // Some Supermicro boards only show the pending resource, and take changes on Bios itself.
        var reply = Patch(seen.PendingLink, seen.Pending, body);
        return reply.Status is HttpStatusCode.MethodNotAllowed or HttpStatusCode.NotFound ? Patch(seen.Link, _session.Send(HttpMethod.Get, seen.Link), body) : reply;
    }

    private RedfishReply Patch(string link, RedfishReply resource, JsonObject body)
    {
        var tag = resource.Succeeded ? resource.ETag ?? resource.Body.Text("@odata.etag") : null;
        var reply = _session.Send(HttpMethod.Patch, link, body, tag);

        // Some BMCs give a weak ETag and accept only its strong form.
        return reply.Status == HttpStatusCode.PreconditionFailed && tag is ['W', '/', .. var strong] ? _session.Send(HttpMethod.Patch, link, body, strong) : reply;
    }

    private Snapshot Look()
    {
        var systems = _session.Get(RedfishSession.Root + "Systems")["Members"].Items().Select(member => member.Link()).OfType<string>()
            .Select(_session.Get).Where(system => system.Link("Bios") is not null).ToList();
        if (systems is not [var system])
        {
            throw new NumaIoException("bios-unsupported", $"The BMC at {bmc} has {systems.Count} systems with BIOS settings, and NumaIo needs exactly one. Give the server's own BMC.");
        }

        var vendor = BiosWitness.VendorOf(system.Text("Manufacturer")) ?? throw new NumaIoException(
            "bios-unsupported", $"The server is made by {system.Text("Manufacturer")}, and NumaIo knows the BIOS of Dell, HPE, Lenovo and Supermicro. Leave out --bmc, and change it by hand.");
        var link = system.Link("Bios")!;
        var bios = _session.Get(link);
        var (pendingLink, pending) = FindPending(link, bios);
        var state = new BiosState(vendor, Attributes(bios))
        {
            Model = system.Text("Model"),
            SystemId = system.Text("SerialNumber") ?? system.Text("UUID"),
            SerialNumber = system.Text("SerialNumber"),
            Sku = system.Text("SKU"),
        };

        // HPE's pending resource is a full copy, so only what differs is pending.
        return new(link, bios, pendingLink, pending, state with { Pending = state.ChangesTo(Attributes(pending.Body)) });
    }

    private (string Link, RedfishReply Reply) FindPending(string biosLink, JsonObject bios)
    {
        string[] places = bios.Link("@Redfish.Settings", "SettingsObject") is { } given ? [given] : [biosLink.TrimEnd('/') + "/Settings", biosLink.TrimEnd('/') + "/SD"];
        var replies = places.Select(link => (Link: link, Reply: _session.Send(HttpMethod.Get, link))).ToList();

        // A pending resource may exist only while something is pending.
        var found = replies.FindIndex(place => place.Reply.Status != HttpStatusCode.NotFound);
        return found < 0 ? replies[0] : (replies[found].Link, _session.Expect(replies[found].Reply, "read the pending settings"));
    }

    private static Dictionary<string, string> Attributes(JsonObject resource) =>
        (resource["Attributes"] as JsonObject ?? []).Where(pair => pair.Value is JsonValue).ToDictionary(pair => pair.Key, pair => pair.Value.Text()!);

    private static JsonNode? Typed(string value, JsonNode? like) => like?.GetValueKind() switch
    {
        JsonValueKind.Number when long.TryParse(value, out var number) => number,
        JsonValueKind.True or JsonValueKind.False when bool.TryParse(value, out var flag) => flag,
        _ => value,
    };

    private sealed record Snapshot(string Link, JsonObject Bios, string PendingLink, RedfishReply Pending, BiosState State);
}
