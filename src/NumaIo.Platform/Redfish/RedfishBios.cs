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
        return seen.State with
        {
            Registry = RegistryReader.Fetch(
                _session,
                seen.Link,
                seen.Bios.Text("AttributeRegistry"),
                seen.State.Current
            ),
            InLockdown = seen.State.Vendor == BiosVendor.Dell && DellLockdown.IsOn(_session),
        };
    }

    /// <summary>Makes the next restart give these values and change nothing else. Calling it again does no harm.</summary>
    /// <param name="isOurs">Whether a pending change may be replaced. Any other that is not among the values stops it.</param>
    /// <param name="noteDependents">Is given what the BMC made pending along with the values, before that stops it.</param>
    /// <returns>On a Dell, the job that will apply them.</returns>
    public string? Stage(
        IReadOnlyDictionary<string, string> values,
        Func<BiosChange, bool> isOurs,
        Action<IReadOnlyList<BiosChange>>? noteDependents = null
    )
    {
        var backoff = _session.NewBackoff();
        RedfishReply? reply = null;
        IReadOnlyList<BiosChange>? beforePatch = null;
        var rounds = 0;

        // Each round starts from what the BMC holds, since a request that seemed to fail may have been carried out.
        while (true)
        {
            var seen = Look();
            var pending = seen.State.Pending;
            var wanted = seen.State.ChangesTo(values);
            if (
                beforePatch is not null
                && wanted.Count > 0
                && wanted.All(pending.Contains)
                && pending.Except(wanted).Except(beforePatch).ToList() is [_, ..] dependents
            )
            {
                noteDependents?.Invoke(dependents);
                throw DependentsPending(wanted, dependents);
            }

            ThrowIfOthersPending(seen.State, change => isOurs(change) || wanted.Contains(change));
            var dell =
                seen.State.Vendor == BiosVendor.Dell
                    ? new DellJobs(_session, seen.PendingLink, seen.Pending.Body)
                    : null;
            try
            {
                if (pending.ToHashSet().SetEquals(wanted))
                {
                    return wanted.Count > 0 ? dell?.Schedule(reply?.Location) : null;
                }

                if (rounds > MostRounds)
                {
                    var reason = reply is { Succeeded: false }
                        ? reply.Reason
                        : "it accepts the change, but does not show it as pending";
                    throw _session.Failure("bmc-refused", $"The BMC at {bmc} did not stage the change: {reason}");
                }

                if (dell is not null && pending.Count > 0)
                {
                    dell.Cancel();
                }
                else
                {
                    // The look since the refusal found no change of anyone else's, so the ETag itself is at fault.
                    var distrustETag = reply is { RefusesETag: true };
                    (beforePatch, reply) = (pending, null);
                    reply = Patch(seen, wanted, distrustETag);
                }

                _session.Pause(rounds++);
            }
            catch (TransientFault fault)
            {
                backoff.After(fault);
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
                    + "NumaIo has left it alone. Apply it with a restart, or discard it in the BMC, and try again."
            );
        }
    }

    public void Dispose() => _session.Dispose();

    private NumaIoException DependentsPending(IReadOnlyList<BiosChange> wanted, IReadOnlyList<BiosChange> dependents) =>
        _session.Failure(
            "bios-pending",
            $"NumaIo staged {BiosChange.Describe(wanted)}, and with that the BMC made a change pending that seems to depend on it: {BiosChange.Describe(dependents)}. "
                + "The next restart applies both. To have both, name both in a profile file of your own. To have neither, discard the pending settings in the BMC."
        );

    private RedfishReply Patch(Snapshot seen, IReadOnlyList<BiosChange> wanted, bool distrustETag)
    {
        var undone = seen.State.Pending.Select(change => change with { To = change.From });
        var attributes = wanted
            .Concat(undone)
            .DistinctBy(change => change.Name)
            .Select(change =>
                KeyValuePair.Create(change.Name, Typed(change.To, like: seen.Bios.At("Attributes", change.Name)))
            );
        var body = new JsonObject { ["Attributes"] = new JsonObject(attributes) };
        if (seen.Bios.At("@Redfish.Settings", "SupportedApplyTimes").Items().Any(time => time.Text() == "OnReset"))
        {
            body["@Redfish.SettingsApplyTime"] = new JsonObject { ["ApplyTime"] = "OnReset" };
        }

        // Some Supermicro boards only show the pending resource, and take changes on Bios itself.
        var reply = Patch(seen.PendingLink, seen.Pending, body, distrustETag);
        if (reply.Status is HttpStatusCode.MethodNotAllowed or HttpStatusCode.NotFound)
        {
            reply = Patch(seen.Link, _session.Send(HttpMethod.Get, seen.Link), body, distrustETag);
        }

        return reply.RefusesETag ? reply : _session.Expect(reply, $"set {BiosChange.Describe(wanted)}");
    }

    private RedfishReply Patch(string link, RedfishReply resource, JsonObject body, bool distrustETag)
    {
        var tag = resource.Succeeded ? resource.ETag ?? resource.Body.Text("@odata.etag") : null;

        // Some BMCs give a weak ETag and accept only its strong form. Others accept only the wildcard, or no If-Match.
        var strong = tag is ['W', '/', .. var rest] ? rest : tag;
        string?[] conditions = distrustETag ? [tag, strong, "*", null] : [tag, strong];
        var reply = _session.Send(HttpMethod.Patch, link, body, tag);
        foreach (var condition in conditions.Distinct().Skip(1))
        {
            reply = reply.RefusesETag ? _session.Send(HttpMethod.Patch, link, body, condition) : reply;
        }

        return reply;
    }

    private Snapshot Look()
    {
        var systems = _session
            .Members(_session.Get(_session.Service("Systems")))
            .Select(member => member.Link())
            .OfType<string>()
            .Distinct()
            .Select(_session.Get)
            .Where(system => system.Link("Bios") is not null)
            .ToList();
        if (systems is not [var system])
        {
            throw new NumaIoException(
                "bios-unsupported",
                $"The BMC at {bmc} has {systems.Count} systems with BIOS settings, and NumaIo needs exactly one. Give the server's own BMC."
            );
        }

        var maker = system.Text("Manufacturer");
        var vendor = BiosWitness.VendorOf(maker)
            ?? throw new NumaIoException(
                "bios-unsupported",
                $"The server is made by {maker ?? "a maker that its BMC does not name"}, and NumaIo knows the BIOS of Dell, HPE, Lenovo and Supermicro. Leave out --bmc, and change it by hand."
            );
        var link = system.Link("Bios")!;
        var bios = _session.Get(link);
        var (pendingLink, pending) = FindPending(link, bios);
        var state = new BiosState(vendor, Attributes(bios))
        {
            Model = system.Text("Model"),
            CpuModel = system.Text("ProcessorSummary", "Model"),
            SystemId = system.Text("SerialNumber") ?? system.Text("UUID"),
            SerialNumber = system.Text("SerialNumber"),
            Sku = system.Text("SKU"),
        };

        // HPE's pending resource is a full copy, so only what differs is pending.
        return new(
            link,
            bios,
            pendingLink,
            pending,
            state with
            {
                Pending = state.ChangesTo(Attributes(pending.Body)),
            }
        );
    }

    private (string Link, RedfishReply Reply) FindPending(string biosLink, JsonObject bios)
    {
        string[] places = bios.Link("@Redfish.Settings", "SettingsObject") is { } given
            ? [given]
            : [biosLink.TrimEnd('/') + "/Settings", biosLink.TrimEnd('/') + "/SD"];
        var replies = places.Select(link => (Link: link, Reply: _session.Send(HttpMethod.Get, link))).ToList();

        // A pending resource may exist only while something is pending.
        var found = replies.FindIndex(place => place.Reply.Status != HttpStatusCode.NotFound);
        return found < 0
            ? replies[0]
            : (replies[found].Link, _session.Expect(replies[found].Reply, "read the pending settings"));
    }

    private static Dictionary<string, string> Attributes(JsonObject resource) =>
        (resource["Attributes"] as JsonObject ?? [])
            .Where(pair => pair.Value is JsonValue)
            .ToDictionary(pair => pair.Key, pair => pair.Value.Text()!);

    private static JsonNode? Typed(string value, JsonNode? like) =>
        like?.GetValueKind() switch
        {
            JsonValueKind.Number when long.TryParse(value, out var number) => number,
            JsonValueKind.True or JsonValueKind.False when bool.TryParse(value, out var flag) => flag,
            _ => value,
        };

    private sealed record Snapshot(
        string Link,
        JsonObject Bios,
        string PendingLink,
        RedfishReply Pending,
        BiosState State
    );
}
