using NumaIo.Model.Numa;
using NumaIo.Store;

namespace NumaIo.Tests.Bios;

/// <summary>However a sweep ends early, it says how to restore the BIOS, and that works.</summary>
public class RestoreNoticeTests
{
    [SkippableFact]
    public void An_update_at_the_restart_is_refused_by_the_task_and_by_hand()
    {
        using var lab = new BiosLab(BiosVendor.Dell);
        lab.Start().Expect(3);
        lab.OsVersion = "updated";

        AssertNotice(lab, lab.Restart()!.Expect(2).Stderr);
        AssertNotice(lab, (string?)lab.Lab.Results()["note"]);
        var refusal = (string?)lab.Start().Expect(2).Json["error"]!["message"];
        Assert.Contains("the OS build was", refusal);
        AssertNotice(lab, refusal);
        Assert.Equal(4, lab.Bmc.Nps);
        AssertRestores(lab);
    }

    [SkippableFact]
    public void A_value_that_the_bmc_adds_is_named_as_such_and_withdrawn_with_ours()
    {
        using var lab = new BiosLab(BiosVendor.Dell);
        lab.Bmc.Intercept = request =>
        {
            if (request.Method == "PATCH")
            {
                lab.Bmc.Pending["BootMode"] = "Bios";
            }

            return null;
        };

        var error = lab.Start().Expect(1).Stderr;

        Assert.Contains("seems to depend on it: BootMode from Uefi to Bios", error);
        AssertNotice(lab, error);
        AssertRestores(lab);
        Assert.Equal("Uefi", lab.Bmc.Current["BootMode"]);
    }

    [SkippableFact]
    public void A_kill_leaves_no_note_and_results_and_stop_still_tell()
    {
        using var lab = new BiosLab(BiosVendor.Lenovo);
        lab.Bmc.Intercept = request =>
        {
            if (lab.Bmc.Pending.Count > 0)
            {
                lab.Bmc.Intercept = _ => null;
                lab.Kill();
            }

            return null;
        };
        lab.Start();

        Assert.Null(new ResultsFolder(lab.Lab.Out).Read().Note);
        AssertNotice(lab, (string?)lab.Lab.Results()["note"]);
        AssertNotice(lab, lab.Lab.Cli("stop", lab.Lab.Out).Expect(0).Stdout);
        AssertRestores(lab);
    }

    private static void AssertNotice(BiosLab lab, string? text)
    {
        Assert.Matches("numaio stop .* --abandon", text);
        Assert.Contains($"{lab.Bmc.Firmware.Nps} = {lab.Bmc.Firmware.Value(1)}", text);
    }

    private static void AssertRestores(BiosLab lab)
    {
        lab.Lab.Environment.Remove("NUMAIO_BMC_PASSWORD");
        Assert.DoesNotContain("--abandon", lab.Lab.Cli("stop", lab.Lab.Out, "--abandon").Expect(0).Stdout);
        Assert.Null(lab.Restart());
        Assert.Equal(1, lab.Bmc.Nps);
    }
}
