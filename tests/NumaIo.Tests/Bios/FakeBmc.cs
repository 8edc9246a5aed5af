using System.Text.Json;
using System.Text.Json.Nodes;
using NumaIo.Model.Numa;
using NumaIo.Platform.Redfish;

namespace NumaIo.Tests.Bios;

/// <summary>A synthetic Redfish service with one vendor's habits. Nothing changes until <see cref="Boot"/>.</summary>
internal sealed class FakeBmc : IDisposable
{
    public const string User = "operator";
    public const string Password = "s3cret-Phrase";
    public const string JobsPath = "/redfish/v1/Managers/iDRAC.Embedded.1/Oem/Dell/Jobs";
    public const string RegistryPath = "/redfish/v1/registrystore/bios";
    public const string SessionsPath = "/redfish/v1/SessionService/Sessions";

    private const string Clear = "/Actions/Oem/DellManager.ClearPending";

    private readonly BiosVendor _vendor;
    private int _serial;
    private int _version;

    public FakeBmc(BiosVendor vendor, bool tls = false)
    {
        (_vendor, Firmware) = (vendor, FakeFirmware.Of(vendor));
        Choices = Firmware.Choices();
        Current = Choices.ToDictionary(attribute => attribute.Key, attribute => attribute.Value[0]);
        Current["BootMode"] = "Uefi";
        Server = new(Intercepted, tls);
    }

    public LoopbackServer Server { get; }

    /// <summary>The clock of every <see cref="Client"/>.</summary>
    public SkippingClock Clock { get; } = new();

    public FakeFirmware Firmware { get; }

    public Dictionary<string, List<string>> Choices { get; }

    public Dictionary<string, string> Current { get; }

    public Dictionary<string, string> Pending { get; } = [];

    /// <summary>The state of each Dell job.</summary>
    public Dictionary<string, string> JobStates { get; } = [];

    public HashSet<string> Sessions { get; } = [];

    public List<Request> Requests { get; } = [];

    /// <summary>Answers in the service's place, unless it returns null.</summary>
    public Func<Request, Reply?> Intercept { get; set; } = _ => null;

    /// <summary>False for an older iDRAC, which needs its job made by a POST.</summary>
    public bool OffersApplyTime { get; set; } = true;

    /// <summary>How many of the coming boots fail to apply what is pending.</summary>
    public int FailingBoots { get; set; }

    public int Nps => 1 << Math.Max(0, Array.IndexOf(Firmware.NpsValues, Current[Firmware.Nps]));

    public string BiosPath => Firmware.System + Firmware.Bios;

    public string PendingPath => Firmware.System + Firmware.Pending;

    public int Count(string method) => Requests.Count(request => request.Method == method);

    public static JsonNode Json(object value) => JsonSerializer.SerializeToNode(value)!;

    public static Reply Error(int status, string id, string message) =>
        new(
            status,
            new JsonObject
            {
                ["error"] = new JsonObject
                {
                    ["@Message.ExtendedInfo"] = Json(new[] { new { MessageId = id, Message = message } }),
                },
            }
        );

    public RedfishBios Client(string password = Password, string? thumbprint = null, int timeoutSeconds = 6) =>
        new(
            new(new(Server.Address), User, password, thumbprint)
            {
                Timeout = TimeSpan.FromSeconds(timeoutSeconds),
                Clock = Clock,
            },
            CancellationToken.None
        );

    public void Boot()
    {
        var job = JobStates.Keys.FirstOrDefault(id => JobStates[id] == "Scheduled");
        if (_vendor == BiosVendor.Dell && job is null)
        {
            return;
        }

        var fails = FailingBoots-- > 0;
        foreach (var (name, value) in Pending.Where(_ => !fails))
        {
            Current[name] = value;
        }

        if (FakeFirmware.Forcing.TryGetValue(Current.GetValueOrDefault(FakeFirmware.Workload, ""), out var forced))
        {
            Current[Firmware.Nps] = Firmware.Value(forced);
        }

        Pending.Clear();
        if (job is not null)
        {
            JobStates[job] = fails ? "Failed" : "Completed";
        }
    }

    public Reply Answer(Request request)
    {
        var path = request.Path.Split('?')[0];
        if ((request.Method, path) == ("POST", SessionsPath))
        {
            var token = $"token{++_serial}";
            return
                ((string?)request.Body!["UserName"], (string?)request.Body["Password"]) == (User, Password)
                && Sessions.Add(token)
                ? new(201, null, ("X-Auth-Token", token), ("Location", $"{Server.Address}{SessionsPath}/{token}"))
                : new(401);
        }

        var last = path.Split('/')[^1];
        return !Sessions.Contains(request.Headers.GetValueOrDefault("X-Auth-Token", ""))
            ? new(401)
            : request.Method switch
            {
                "GET" when path == PendingPath => new(
                    200,
                    PendingResource(),
                    _vendor == BiosVendor.Dell ? [] : [("ETag", ETag)]
                ),
                "GET" => Resource(path) is { } body ? new(200, body) : new(404),
                "PATCH" when path == (_vendor == BiosVendor.Supermicro ? BiosPath : PendingPath) => Patch(request),
                "POST"
                    when path == JobsPath
                        && (string?)request.Body!["TargetSettingsURI"] == PendingPath
                        && Pending.Count > 0 => NewJob(JobsPath),
                "POST" when path == PendingPath + Clear && !JobWaits => Cleared(),
                "DELETE" when Sessions.Remove(last) || JobStates.Remove(last) => new(200),
                _ => new(405),
            };
    }

    public void Dispose() => Server.Dispose();

    private string ETag => $"W/\"{_version}\"";

    private bool JobWaits => JobStates.ContainsValue("Scheduled") || JobStates.ContainsValue("New");

    private bool TakesApplyTime => OffersApplyTime && _vendor is BiosVendor.Dell or BiosVendor.Lenovo;

    private static JsonObject Link(string path) => new() { ["@odata.id"] = path };

    private static JsonObject Members(IEnumerable<string> paths) =>
        new() { ["Members"] = new JsonArray([.. paths.Select(Link)]) };

    private Reply Intercepted(Request request)
    {
        lock (Requests)
        {
            Requests.Add(request);
            return Intercept(request) ?? Answer(request);
        }
    }

    private JsonNode? Resource(string path) =>
        path switch
        {
            "/redfish/v1/Systems" => Members([Firmware.System]),
            _ when path == Firmware.System => new JsonObject
            {
                ["Manufacturer"] = Firmware.Maker,
                ["Model"] = "Synthetic",
                ["SerialNumber"] = Platform.Facts.SystemSerial.Read() ?? "SYN1",
                ["Bios"] = Link(BiosPath),
            },
            _ when path == BiosPath => BiosResource(),
            _ when path == (_vendor == BiosVendor.Dell ? BiosPath + "/BiosRegistry" : RegistryPath) =>
                Firmware.Registry(Choices),
            "/redfish/v1/Registries" => Members([
                "/redfish/v1/Registries/Base.1.4.0",
                "/redfish/v1/Registries/BiosAttributeRegistry.v1_0_3",
            ]),
            "/redfish/v1/Registries/BiosAttributeRegistry.v1_0_3" => Json(
                new { Location = new[] { new { Language = "en", Uri = RegistryPath } } }
            ),
            JobsPath => Members(JobStates.Keys.Select(id => $"{JobsPath}/{id}")),
            _ when JobStates.ContainsKey(path.Split('/')[^1]) => Job(path.Split('/')[^1]),
            _ => null,
        };

    // A job is scheduled only after it has been looked at once.
    private JsonNode Job(string id)
    {
        var state = JobStates[id];
        JobStates[id] = state == "New" ? "Scheduled" : state;
        return Json(
            new
            {
                Id = id,
                JobType = "BIOSConfiguration",
                JobState = state,
                Message = state == "Failed" ? "Unable to apply the settings." : "",
            }
        );
    }

    private JsonObject BiosResource()
    {
        var settings = new JsonObject { ["SettingsObject"] = Link(PendingPath) };
        if (TakesApplyTime)
        {
            settings["SupportedApplyTimes"] = Json(new[] { "OnReset" });
        }

        return new()
        {
            ["AttributeRegistry"] = "BiosAttributeRegistry.v1_0_3",
            ["Attributes"] = Json(Current),
            ["@Redfish.Settings"] = settings,
        };
    }

    private JsonObject PendingResource() =>
        _vendor switch
        {
            BiosVendor.Dell => new()
            {
                ["Attributes"] = Json(Pending),
                ["Actions"] = new JsonObject
                {
                    ["Oem"] = new JsonObject
                    {
                        ["DellManager.v1_0_0#DellManager.ClearPending"] = Json(new { target = PendingPath + Clear }),
                    },
                },
                ["Oem"] = new JsonObject { ["Dell"] = new JsonObject { ["Jobs"] = Link(JobsPath) } },
            },
            BiosVendor.Supermicro => new() { ["Attributes"] = Json(Pending) },
            _ => new()
            {
                ["Attributes"] = Json(
                    Current.ToDictionary(pair => pair.Key, pair => Pending.GetValueOrDefault(pair.Key, pair.Value))
                ),
            },
        };

    private Reply Patch(Request request)
    {
        var values = request.Body!["Attributes"]!.AsObject();
        var applyTime = request.Body["@Redfish.SettingsApplyTime"] is not null;

        // This Lenovo refuses the weak form of its own ETag.
        if (
            _vendor is BiosVendor.Hpe or BiosVendor.Lenovo
            && request.Headers.GetValueOrDefault("If-Match") != (_vendor == BiosVendor.Hpe ? ETag : ETag[2..])
        )
        {
            return Error(412, "Base.1.4.PreconditionFailed", "The ETag does not match.");
        }

        if (JobWaits)
        {
            return Error(400, "IDRAC.2.8.SYS011", "Pending values are already committed.");
        }

        if (
            (applyTime && !TakesApplyTime)
            || values.Any(pair =>
                pair.Value!.GetValueKind() != JsonValueKind.String
                || Choices.GetValueOrDefault(pair.Key)?.Contains((string)pair.Value!) != true
            )
        )
        {
            return Error(400, "Base.1.4.PropertyValueNotInList", "A property or value is not known.");
        }

        foreach (var (name, value) in values)
        {
            Pending[name] = (string)value!;
            _ = Pending[name] == Current[name] && Pending.Remove(name);
        }

        _version++;
        return _vendor == BiosVendor.Dell && applyTime ? NewJob("/redfish/v1/TaskService/Tasks") : new(200);
    }

    private Reply NewJob(string under)
    {
        JobStates[$"JID_{++_serial}"] = "New";
        return new(202, null, ("Location", $"{under}/JID_{_serial}"));
    }

    private Reply Cleared()
    {
        Pending.Clear();
        return new(200);
    }
}
