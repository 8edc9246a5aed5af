using System.Text.Json.Nodes;
using NumaIo.Model.Numa;

namespace NumaIo.Tests.Bios;

/// <summary>One vendor's names, paths and values for a synthetic EPYC server that starts at NPS1 with SMT on.</summary>
/// <param name="NpsValues">For NPS1, NPS2 and NPS4.</param>
internal sealed record FakeFirmware(string Maker, string System, string Bios, string Pending, string Nps, string[] NpsValues, string L3, string Smt)
{
    public const string Workload = "WorkloadProfile";

    /// <summary>The HPE workload profiles that force and lock NPS, and the figure that each forces.</summary>
    public static Dictionary<string, int> Forcing { get; } = new() { ["I/OThroughput"] = 2, ["LowLatency"] = 4 };

    public static FakeFirmware Of(BiosVendor vendor) => vendor switch
    {
        BiosVendor.Dell => new(
            "Dell Inc.", "/redfish/v1/Systems/System.Embedded.1", "/Bios", "/Bios/Settings", "NumaNodesPerSocket", ["1", "2", "4"], "CcxAsNumaDomain", "LogicalProc"),
        BiosVendor.Hpe => new(
            "HPE", "/redfish/v1/systems/1", "/bios/", "/bios/settings/", "NumaMemoryDomainsPerSocket",
            ["OneMemoryDomainPerSocket", "TwoMemoryDomainsPerSocket", "FourMemoryDomainsPerSocket"], "LastLevelCacheAsNUMANode", "ProcSMT"),
        BiosVendor.Lenovo => new(
            "Lenovo", "/redfish/v1/Systems/1", "/Bios", "/Bios/Pending", "Memory_NUMANodesperSocket", ["NPS1", "NPS2", "NPS4"],
            "Processors_ACPISRATL3CacheasNUMADomain", "Processors_SMTMode"),
        _ => new(
            "Supermicro", "/redfish/v1/Systems/1", "/Bios", "/Bios/SD", "NUMANodesPerSocket_703E", ["NPS1", "NPS2", "NPS4"], "ACPISRATL3CacheAsNUMADomain_7040", "SMTControl_00CB"),
    };

    public Dictionary<string, List<string>> Choices()
    {
        Dictionary<string, List<string>> choices = new() { [Nps] = [.. NpsValues], [L3] = ["Disabled", "Enabled"], [Smt] = ["Enabled", "Disabled"] };
        if (Maker == "HPE")
        {
            choices[Nps].Add("Auto");
            choices[Workload] = ["GeneralPowerEfficientCompute", "Custom", .. Forcing.Keys];
        }

        return choices;
    }

    public string Value(int nps) => NpsValues[int.Log2(nps)];

    public JsonNode Registry(Dictionary<string, List<string>> choices) => FakeBmc.Json(new
    {
        RegistryEntries = new
        {
            Attributes = choices.Select(attribute => new
            {
                AttributeName = attribute.Key,
                ReadOnly = false,
                Value = attribute.Value.Select((value, number) => new { ValueName = Maker == "Supermicro" ? $"{number}" : value, ValueDisplayName = value }),
            }),
            Dependencies = Forcing.Keys.Where(_ => Maker == "HPE").Select(profile => new
            {
                Dependency = new
                {
                    MapFrom = new[] { new { MapFromAttribute = Workload, MapFromProperty = "CurrentValue", MapFromCondition = "EQU", MapFromValue = profile } },
                    MapToAttribute = Nps,
                    MapToProperty = "ReadOnly",
                    MapToValue = true,
                },
            }),
        },
    });
}
