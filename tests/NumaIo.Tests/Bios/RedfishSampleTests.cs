using System.Text.Json.Nodes;
using NumaIo.Model.Numa;

namespace NumaIo.Tests.Bios;

/// <summary>Holds the client, and the fake that the other tests use, to payloads captured from real servers.</summary>
public class RedfishSampleTests
{
    private const string DellBios = "dell-r6515-epyc7402p-bios.json";
    private const string DellPending = "dell-r750-intel-bios-settings-empty.json";
    private const string HpeBios = "hpe-dl385g10plusv2-epyc7763-bios.json";
    private const string HpePending = "hpe-dl385g10plusv2-epyc7763-bios-settings.json";
    private const string HpeRegistry = "hpe-dl385g10plusv2-registry-excerpt.json";

    [SkippableTheory]
    [InlineData(BiosVendor.Dell, DellBios, DellPending)]
    [InlineData(BiosVendor.Hpe, HpeBios, HpePending)]
    public void The_fake_has_the_links_names_and_habits_of_the_real_server(BiosVendor vendor, string biosFile, string pendingFile)
    {
        var (bios, pending) = (Sample(biosFile), Sample(pendingFile));
        using var bmc = new FakeBmc(vendor) { Sessions = { "test" } };
        JsonNode Served(JsonNode real) => bmc.Answer(new("GET", (string)real["@odata.id"]!, new() { ["X-Auth-Token"] = "test" }, null)).Body!;
        static string Habits(JsonNode bios, JsonNode pending) => string.Join(
            '|',
            bios["@Redfish.Settings"]!["SettingsObject"]!["@odata.id"],
            bios["@Redfish.Settings"]!["SupportedApplyTimes"]?[0],
            pending["Attributes"]!.AsObject().Count == 0,
            pending["Actions"]?.ToJsonString(),
            pending["Oem"]?["Dell"]!["Jobs"]!["@odata.id"]);

        Assert.Equal(Habits(bios, pending), Habits(Served(bios), Served(pending)));
        Assert.All(bmc.Choices, attribute => Assert.Contains((string)bios["Attributes"]![attribute.Key]!, attribute.Value));
    }

    [SkippableFact]
    public void A_real_dell_reads_as_nps1_with_nothing_pending()
    {
        var bios = Read(BiosVendor.Dell, Sample(DellBios), Sample(DellPending));
        Assert.Equal(["nps1"], bios.Confirmed(NumaProfiles.BuiltIn).Select(profile => profile.Name));
        Assert.Empty(bios.Pending);
        Assert.True(bios.Smt());
    }

    [SkippableFact]
    public void A_real_hpe_on_auto_names_no_profile_and_its_full_copy_is_not_pending()
    {
        var bios = Hpe();
        Assert.Empty(bios.Confirmed(NumaProfiles.BuiltIn));
        Assert.Empty(bios.Pending);
        Assert.Equal([new("NumaMemoryDomainsPerSocket", "Auto", "FourMemoryDomainsPerSocket")], Changes(bios, "nps4"));
    }

    [SkippableTheory]
    [InlineData("WorkloadProfile", "I/OThroughput", "Custom")]
    [InlineData("WorkloadProfile", "LowLatency", "Custom")]
    [InlineData("AMDPerformanceWorkloadProfile", "LinuxKVMOptimized", "Disabled")]
    public void The_real_registry_shows_which_workload_profile_must_be_lifted(string holder, string value, string lifted)
    {
        var bios = Hpe();
        bios = bios with { Current = new Dictionary<string, string>(bios.Current) { [holder] = value } };
        Assert.Contains(new(holder, value, lifted), Changes(bios, "nps1"));
    }

    [SkippableFact]
    public void The_fake_hpe_offers_and_forces_what_the_real_registry_does()
    {
        var firmware = FakeFirmware.Of(BiosVendor.Hpe);
        var real = Hpe().Registry!;
        Assert.All(firmware.Choices(), attribute => Assert.Empty(attribute.Value.Except(real.Attributes[attribute.Key].Values)));
        var forced = Sample(HpeRegistry)["RegistryEntries"]!["Dependencies"]!.AsArray().Select(entry => entry!["Dependency"]!)
            .Where(rule => (string?)rule["MapToAttribute"] == firmware.Nps && (string?)rule["MapToProperty"] == "CurrentValue")
            .Select(rule => ((string)rule["MapFrom"]![0]!["MapFromValue"]!, (string)rule["MapToValue"]!));
        Assert.Empty(FakeFirmware.Forcing.Select(pair => (pair.Key, firmware.Value(pair.Value))).Except(forced));
    }

    private static IReadOnlyList<BiosChange> Changes(BiosState bios, string profile) =>
        bios.ChangesTo(BiosTarget.For(bios, NumaProfiles.BuiltIn.Single(known => known.Name == profile), smt: null).ValuesOrThrow(profile));

    private static BiosState Hpe() => Read(BiosVendor.Hpe, Sample(HpeBios), Sample(HpePending), Sample(HpeRegistry));

    private static BiosState Read(BiosVendor vendor, JsonNode bios, JsonNode pending, JsonNode? registry = null)
    {
        using var bmc = new FakeBmc(vendor);
        var file = $"/redfish/v1/Registries/{bios["AttributeRegistry"]}/";
        var real = new Dictionary<string, JsonNode?>
        {
            [bmc.BiosPath] = bios,
            [bmc.PendingPath] = pending,
            ["/redfish/v1/Registries"] = JsonNode.Parse($$"""{ "Members": [ { "@odata.id": "{{file}}" } ] }"""),
            [file] = FakeBmc.Json(new { Location = new[] { new { Uri = FakeBmc.RegistryPath } } }),
            [FakeBmc.RegistryPath] = registry,
        };
        bmc.Intercept = request => real.GetValueOrDefault(request.Path) is { } body ? new(200, body) : null;
        using var client = bmc.Client();
        return client.Read();
    }

    private static JsonNode Sample(string name) => JsonNode.Parse(File.ReadAllText(Repository.Sample("redfish", name)))!;
}
