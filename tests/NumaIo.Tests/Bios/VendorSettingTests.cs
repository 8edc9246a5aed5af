using System.Text.Json.Nodes;
using NumaIo.Model.Numa;
using static NumaIo.Tests.Bios.RedfishTests;

namespace NumaIo.Tests.Bios;

public class VendorSettingTests
{
    [Theory]
    [InlineData("Intel(R) Xeon(R) 6980P", "snc3", "snc2")]
    [InlineData("Intel(R) Xeon(R) 6787P", "snc2", "snc3")]
    [InlineData("Intel(R) Xeon(R) Gold 6354 CPU @ 3.00GHz", "snc2", "snc3")]
    public void Enabled_means_as_many_clusters_as_the_processor_gives(string cpu, string given, string impossible)
    {
        using var bmc = Hpe(cpu);
        Refused("bios-unsupported", "cannot be split", () => Set(bmc, impossible));
        Set(bmc, given);
        bmc.Boot();

        Assert.Equal("Enabled", bmc.Current["SubNumaClustering"]);
        Assert.Equal([given], Confirmed(bmc));
    }

    [Fact]
    public void Enabled_on_an_unnamed_processor_may_be_either()
    {
        using var bmc = Hpe("Intel(R) Xeon(R) processor");
        bmc.Current["SubNumaClustering"] = "Enabled";
        Assert.Equal(["snc2", "snc3"], Confirmed(bmc));
    }

    [Theory]
    [InlineData("Hyper_Threading_ALL_")]
    [InlineData("Hyper_Threading_ALL__F27F")]
    public void Smt_is_set_on_an_intel_supermicro(string name)
    {
        using var bmc = new FakeBmc(BiosVendor.Supermicro)
        {
            Current = { [name] = "Enable" },
            Choices = { [name] = ["Enable", "Disable"] },
        };
        bmc.Current.Remove(bmc.Firmware.Smt);
        Set(bmc, "nps1", smt: false);
        Assert.Equal("Disable", bmc.Pending[name]);
    }

    [Theory]
    [InlineData("/iDRAC.Embedded.1/Attributes")]
    [InlineData("/DellAttributes/iDRAC.Embedded.1")]
    public void Dells_lockdown_mode_is_named_before_anything_is_sent(string place)
    {
        using var bmc = new FakeBmc(BiosVendor.Dell);
        var attributes = JsonNode.Parse("""{ "Attributes": { "Lockdown.1.SystemLockdown": "Enabled" } }""");
        bmc.Intercept = request => request.Path.EndsWith(place, StringComparison.Ordinal) ? new(200, attributes) : null;

        Set(bmc, "nps1");
        Refused("bios-unsupported", "System Lockdown mode", () => Set(bmc, "nps4"));
        Assert.Equal(0, bmc.Count("PATCH"));
    }

    [Fact]
    public void A_refusal_for_lockdown_gets_the_fix()
    {
        using var bmc = new FakeBmc(BiosVendor.Dell);
        bmc.Intercept = request =>
            request.Method == "PATCH" ? FakeBmc.Error(400, "IDRAC.2.8.SYS406", "Unable to start.") : null;
        Refused("bmc-refused", BiosTarget.LockdownFix, () => Set(bmc, "nps4"));
    }

    private static FakeBmc Hpe(string cpu)
    {
        var bmc = new FakeBmc(BiosVendor.Hpe)
        {
            Current = { ["SubNumaClustering"] = "Disabled" },
            Choices = { ["SubNumaClustering"] = ["Disabled", "Enabled"] },
        };
        bmc.Current.Remove(bmc.Firmware.Nps);
        bmc.Intercept = request =>
        {
            var system = request.Path == bmc.Firmware.System ? bmc.Answer(request) : null;
            system?.Body!.AsObject().Add("ProcessorSummary", FakeBmc.Json(new { Model = cpu }));
            return system;
        };
        return bmc;
    }

    private static List<string> Confirmed(FakeBmc bmc)
    {
        using var client = bmc.Client();
        return [.. client.Read().Confirmed(NumaProfiles.BuiltIn).Select(profile => profile.Name)];
    }
}
