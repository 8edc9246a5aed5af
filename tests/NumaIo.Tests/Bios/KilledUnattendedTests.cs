using NumaIo.Model.Numa;

namespace NumaIo.Tests.Bios;

public class KilledUnattendedTests
{
    private const int Killed = 137;

    [SkippableTheory]
    [InlineData("register", 1, false)]
    [InlineData("before PATCH", 1, true)]
    [InlineData("after PATCH", 1, false)]
    [InlineData("after PATCH", 1, true)]
    [InlineData("after job", 1, false)]
    [InlineData("restart", 1, false)]
    [InlineData("before login", 3, true)]
    [InlineData("before PATCH", 2, true)]
    [InlineData("after PATCH", 2, false)]
    [InlineData("after job", 2, true)]
    [InlineData("unregister", 1, true)]
    public void A_kill_at_any_step_ends_in_the_same_results_and_bios(string step, int occurrence, bool powerCut)
    {
        // The older iDRAC has the most steps, since its job is a request of its own.
        using var lab = new BiosLab(BiosVendor.Dell) { Bmc = { OffersApplyTime = false } };
        var original = lab.Bmc.Current.ToDictionary();
        lab.Lab.Folder.Write("kill-at", step);
        lab.Bmc.Intercept = request =>
        {
            var kind = request.Method != "POST" ? request.Method : request.Path == FakeBmc.JobsPath ? "job" : "login";
            if (!step.EndsWith(kind, StringComparison.Ordinal) || --occurrence != 0)
            {
                return null;
            }

            lab.Kill();
            return step.StartsWith("after", StringComparison.Ordinal) ? null : new(500);
        };

        lab.RestartWhileAsked(lab.Start()).Expect(Killed);
        lab.RestartWhileAsked(powerCut ? lab.Restart()! : lab.Start()).Expect(0);
        lab.Ended(original, "nps1", "nps4");
    }
}
