using NumaIo.Model.Numa;

namespace NumaIo.Tests.Bios;

public class ByHandTests
{
    private const string OwnProfile = """
        { "name": "my.nps2", "memoryDomainsPerPackage": 2, "bios": { "dell": { "NumaNodesPerSocket": "2" } } }
        """;

    [SkippableFact]
    public void A_pause_says_what_to_set_and_the_same_command_goes_on()
    {
        using var lab = new BiosLab(BiosVendor.Dell);
        var note = (string)lab.ByHand(lab.BmcOptions).Expect(3).Json["note"]!;
        string[] expected =
        [
            "racadm set BIOS.ProcSettings.NumaNodesPerSocket 4", "racadm jobqueue create BIOS.Setup.1-1", "numaio bios set nps4 --bmc", $"numaio run --out {lab.Lab.Out} --machine",
        ];
        Assert.All(expected, words => Assert.Contains(words, note, StringComparison.Ordinal));
        Assert.Equal((0, false), (lab.Bmc.Count("PATCH"), File.Exists(lab.At("environment"))));

        lab.Lab.Cli(["bios", "set", "nps4", .. lab.BmcOptions]).Expect(0);
        Assert.False(lab.RestartAsked);
        lab.Restart();
        lab.ByHand().Expect(0);
        lab.Ended(lab.Bmc.Current, "nps1", "nps4");
    }

    [SkippableFact]
    public void Smt_is_asked_for_before_anything_is_measured()
    {
        using var lab = new BiosLab(BiosVendor.Hpe, """ "smt": false """);
        Assert.Contains("ProcSMT or ProcHyperthreading = Disabled", (string)lab.ByHand().Expect(3).Json["note"]!, StringComparison.Ordinal);
        Assert.Empty(lab.Lab.Launches);

        lab.Bmc.Pending["ProcSMT"] = "Disabled";
        lab.Restart();
        lab.ByHand().Expect(0);
    }

    [SkippableFact]
    public void An_own_profile_is_kept_in_the_folder_and_an_unasked_smt_change_stops_the_campaign()
    {
        using var lab = new BiosLab(BiosVendor.Dell, """ "numaProfiles": ["nps1", "./mine.json"] """);
        lab.Lab.Folder.Write("mine.json", OwnProfile);
        Assert.Contains("Set the BIOS to my.nps2", (string)lab.ByHand().Expect(3).Json["note"]!, StringComparison.Ordinal);
        lab.Lab.Cli(["bios", "set", "mine.json", "--smt", "off", .. lab.BmcOptions]).Expect(0);
        File.Delete(lab.At("mine.json"));
        lab.Restart();
        string[] resume = ["run", "--out", lab.Lab.Out, "--machine", "machine.json"];
        Assert.Contains("SMT was on and is now off", lab.Lab.Cli(resume).Expect(2).Stderr, StringComparison.Ordinal);

        lab.Bmc.Current["LogicalProc"] = "Enabled";
        lab.Restart();
        lab.Lab.Cli(resume).Expect(0);
        lab.Ended(lab.Bmc.Current, "nps1", "my.nps2");
    }

    [Fact]
    public void Show_and_a_dry_run_change_nothing()
    {
        using var lab = new StandInLab { Environment = { ["NUMAIO_BMC_USER"] = FakeBmc.User } };
        using var bmc = new FakeBmc(BiosVendor.Supermicro);
        string[] options = ["--bmc", bmc.Server.Address, "--json"];
        Assert.Equal("bmc-credential", (string?)lab.Cli(["bios", "show", .. options]).Expect(2).Json["error"]!["id"]);

        lab.Environment["NUMAIO_BMC_PASSWORD"] = FakeBmc.Password;
        var change = lab.Cli(["bios", "set", "NPS2", "--dry-run", .. options]).Expect(0).Json["changes"]!.AsArray().Single()!;
        Assert.Equal("""{"name":"NUMANodesPerSocket_703E","from":"NPS1","to":"NPS2"}""", change.ToJsonString());

        bmc.Pending[bmc.Firmware.L3] = "Enabled";
        var shown = lab.Cli(["bios", "show", .. options]).Expect(0).Json;
        Assert.Equal(("supermicro", "nps1", "ccx", true), ((string?)shown["vendor"], (string?)shown["profile"], (string?)shown["pendingProfile"], (bool?)shown["smt"]));
        Assert.Equal(0, bmc.Count("PATCH"));
    }
}
