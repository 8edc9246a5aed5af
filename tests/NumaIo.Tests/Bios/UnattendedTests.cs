using NumaIo.Model.Numa;

namespace NumaIo.Tests.Bios;

public class UnattendedTests
{
    [SkippableTheory]
    [MemberData(nameof(RedfishTests.Vendors), MemberType = typeof(RedfishTests))]
    public void A_campaign_starts_where_the_bios_is_crosses_a_restart_and_puts_all_back(BiosVendor vendor)
    {
        using var lab = new BiosLab(vendor);
        var original = lab.Bmc.Current.ToDictionary();
        var first = lab.Start().Expect(3);
        Assert.DoesNotContain(FakeBmc.Password, first.Stdout + first.Stderr + File.ReadAllText(lab.At("task")), StringComparison.Ordinal);
        Assert.Single(lab.Credentials);

        lab.RestartWhileAsked(first).Expect(0);
        Assert.Equal(2, lab.Restarts);
        Assert.Single(lab.Ended(original, "nps1", "nps4")["profiles"]!.AsArray());
        Assert.Contains("no clear winner", File.ReadAllText(Path.Combine(lab.Lab.Out, "report.html")), StringComparison.Ordinal);
        Assert.Empty(lab.Bmc.Sessions);
    }

    [SkippableFact]
    public void A_locking_workload_profile_and_smt_are_changed_first_and_restored()
    {
        using var lab = new BiosLab(BiosVendor.Hpe, """ "numaProfiles": ["nps4", "nps2"], "smt": false """);
        lab.Bmc.Current[FakeFirmware.Workload] = "I/OThroughput";
        lab.Restart();
        var original = lab.Bmc.Current.ToDictionary();
        var first = lab.Start().Expect(3);
        Assert.Empty(first.Json["points"]!.AsArray());

        lab.RestartWhileAsked(first).Expect(0);
        lab.Ended(original, "nps4", "nps2");
    }

    [SkippableFact]
    public void A_failed_job_is_tried_once_more_and_success_then_leaves_no_failure()
    {
        using var lab = new BiosLab(BiosVendor.Dell) { Bmc = { FailingBoots = 1 } };
        var original = lab.Bmc.Current.ToDictionary();
        lab.RestartWhileAsked(lab.Start()).Expect(0);
        lab.Ended(original, "nps1", "nps4");
        Assert.Contains("is Failed. Unable to apply the settings.", File.ReadAllText(Path.Combine(lab.Lab.Out, "log.txt")), StringComparison.Ordinal);
    }

    [SkippableFact]
    public void A_substituted_nps_is_reported_after_two_tries_and_can_be_retried_later()
    {
        using var lab = new BiosLab(BiosVendor.Dell, """ "numaProfiles": ["nps4", "nps1", "nps2"] """) { Applied = nps => Math.Min(nps, 2) };
        var original = lab.Bmc.Current.ToDictionary();
        lab.RestartWhileAsked(lab.Start()).Expect(1);
        Assert.Contains("nps4 did not take effect in 2 restarts", (string)lab.Ended(original, "nps1", "nps2")["note"]!, StringComparison.Ordinal);
        Assert.Equal(4, lab.Restarts);

        lab.Applied = nps => nps;
        lab.RestartWhileAsked(lab.Start("--retry-failed")).Expect(0);
        lab.Ended(original, "nps1", "nps2", "nps4");
    }

    [SkippableFact]
    public void A_busy_slow_and_forgetful_bmc_only_delays_the_campaign()
    {
        using var lab = new BiosLab(BiosVendor.Hpe);
        var original = lab.Bmc.Current.ToDictionary();
        var faults = new Queue<Reply>([new(503), new(401), new(412), new(412), Reply.Silence]);
        lab.Lab.Environment["NUMAIO_BMC_TIMEOUT"] = "4";
        lab.Bmc.Intercept = request => request.Method == "PATCH" && faults.TryDequeue(out var fault) ? fault : null;
        lab.RestartWhileAsked(lab.Start()).Expect(0);
        lab.Ended(original, "nps1", "nps4");
        Assert.Empty(faults);
    }

    [SkippableFact]
    public void A_refusal_after_a_restart_is_left_in_the_folder_and_ends_the_task()
    {
        using var lab = new BiosLab(BiosVendor.Lenovo);
        lab.Start().Expect(3);
        lab.Bmc.Intercept = _ => new(401);
        lab.Restart()!.Expect(2);
        Assert.False(lab.HasTask || lab.RestartAsked);
        Assert.Matches("refused the user(.|\n)*--abandon", (string)lab.Lab.Results()["note"]!);
    }

    [SkippableTheory]
    [InlineData(false)]
    [InlineData(true)]
    public void Abandoning_restores_and_cleans_up_without_a_restart(bool alreadyChanged)
    {
        using var lab = new BiosLab(BiosVendor.Dell, """ "numaProfiles": ["nps2", "nps4"] """);
        lab.Start().Expect(3);
        _ = alreadyChanged ? lab.Restart()!.Expect(3) : null;
        File.Delete(lab.At("restart"));
        lab.Lab.Environment.Remove("NUMAIO_BMC_PASSWORD");

        var stopped = lab.Lab.Cli("stop", lab.Lab.Out, "--abandon", "--json").Expect(0).Json;
        Assert.Equal(("interrupted", alreadyChanged), ((string?)stopped["state"], (bool)stopped["restartNeeded"]!));
        Assert.False(lab.HasTask || lab.RestartAsked);
        Assert.Empty(lab.Credentials);
        lab.Restart();
        Assert.Equal(1, lab.Bmc.Nps);
    }

    [SkippableFact]
    public void A_detached_campaign_restarts_too()
    {
        using var lab = new BiosLab(BiosVendor.Supermicro);
        var original = lab.Bmc.Current.ToDictionary();
        var first = lab.Start("--detach");
        Programs.WaitUntil(() => lab.RestartAsked, "the detached campaign asks for its restart");
        lab.RestartWhileAsked(first).Expect(0);
        lab.Ended(original, "nps1", "nps4");
    }

    [SkippableFact]
    public void What_the_bios_cannot_do_is_refused_before_anything_is_measured()
    {
        using var lab = new BiosLab(BiosVendor.Dell) { Bmc = { Pending = { ["BootMode"] = "Bios" } } };
        Assert.Equal("bios-pending", (string?)lab.Start().Expect(2).Json["error"]!["id"]);
        lab.Bmc.Choices["NumaNodesPerSocket"].Remove("4");
        Assert.Equal("bios-unsupported", (string?)lab.Start().Expect(2).Json["error"]!["id"]);
        Assert.Equal("bad-arguments", (string?)lab.ByHand("--reboot").Expect(2).Json["error"]!["id"]);
        Assert.False(Directory.Exists(lab.Lab.Out));
    }
}
