using NumaIo.Model.Numa;
using NumaIo.Store;

namespace NumaIo.Tests.Bios;

public class LateStopTests
{
    [SkippableFact]
    public void A_stop_during_the_last_logout_calls_off_the_restart()
    {
        using var lab = new BiosLab(BiosVendor.Lenovo);
        lab.Bmc.Intercept = request =>
        {
            if (request.Method == "DELETE" && lab.HasTask)
            {
                new ResultsFolder(lab.Lab.Out).RequestStop();
            }

            return null;
        };

        lab.Start().Expect(130);

        Assert.NotEmpty(lab.Bmc.Pending);
        Assert.Equal((false, false), (lab.RestartAsked, lab.HasTask));
    }
}
