using NumaIo.Model.Numa;
using static NumaIo.Tests.Bios.RedfishTests;

namespace NumaIo.Tests.Bios;

public class RedfishRetryTests
{
    private const string DellNotReady = "IDRAC.2.8.SYS518";
    private const string HpeInPost = "iLO.2.14.InvalidOperationForSystemState";

    [Theory]
    [InlineData(BiosVendor.Dell, "GET", 500, DellNotReady)]
    [InlineData(BiosVendor.Dell, "POST", 500, DellNotReady)]
    [InlineData(BiosVendor.Dell, "PATCH", 500, DellNotReady)]
    [InlineData(BiosVendor.Dell, "PATCH", 503, DellNotReady)]
    [InlineData(BiosVendor.Hpe, "PATCH", 400, HpeInPost)]
    public void A_bmc_that_is_not_ready_gets_five_minutes(BiosVendor vendor, string method, int status, string id)
    {
        using var bmc = new FakeBmc(vendor);
        var ready = TimeSpan.FromMinutes(4);
        bmc.Intercept = request =>
            request.Method == method && bmc.Clock.Waited < ready ? FakeBmc.Error(status, id, "Not now.") : null;
        Set(bmc, "nps4", timeoutSeconds: 60);
        bmc.Boot();
        Assert.Equal(4, bmc.Nps);

        (ready, var start) = (TimeSpan.MaxValue, bmc.Clock.Waited);
        Refused("bmc-unreachable", "still not ready after 300 s", () => Set(bmc, "nps2", timeoutSeconds: 60));
        Assert.InRange((bmc.Clock.Waited - start).TotalMinutes, 5, 6);
    }

    [Theory]
    [InlineData(400)]
    [InlineData(500)]
    public void Any_other_refusal_of_a_change_is_final(int status)
    {
        using var bmc = new FakeBmc(BiosVendor.Hpe);
        bmc.Intercept = request =>
            request.Method == "PATCH" ? FakeBmc.Error(status, "Base.1.4.GeneralError", "No.") : null;
        Refused("bmc-refused", "No.", () => Set(bmc, "nps4"));
        Assert.Equal(1, bmc.Count("PATCH"));
    }

    [Theory]
    [InlineData("PATCH", 500, DellNotReady)]
    [InlineData("PATCH", 504, "Base.1.4.GeneralError")]
    [InlineData("POST", 500, DellNotReady)]
    [InlineData("POST", 502, "Base.1.4.GeneralError")]
    public void A_change_that_was_carried_out_despite_its_error_is_not_sent_again(string method, int status, string id)
    {
        using var bmc = new FakeBmc(BiosVendor.Dell) { OffersApplyTime = method == "PATCH" };
        bool IsTheChange(Request request) => request.Method == method && request.Path != FakeBmc.SessionsPath;
        bmc.Intercept = request =>
            IsTheChange(request) && bmc.Answer(request).Status == 202 ? FakeBmc.Error(status, id, "Not now.") : null;

        Set(bmc, "nps4");

        Assert.Equal((1, "Scheduled"), (bmc.Requests.Count(IsTheChange), bmc.JobStates.Values.Single()));
    }

    [Theory]
    [InlineData("*", 412)]
    [InlineData("*", 428)]
    [InlineData(null, 412)]
    public void A_bmc_that_refuses_its_own_etag_gets_the_wildcard_or_none(string? accepted, int status)
    {
        using var bmc = new FakeBmc(BiosVendor.Supermicro);
        bmc.Intercept = request =>
            request switch
            {
                { Method: "GET" } when bmc.Answer(request) is var reply => reply with
                {
                    Headers = [("ETag", "W/\"1\"")],
                },
                { Method: "PATCH" } when request.Headers.GetValueOrDefault("If-Match") != accepted => new(status),
                _ => null,
            };

        Set(bmc, "nps4");

        Assert.Equal(["NPS4"], bmc.Pending.Values);
    }

    [Fact]
    public void An_etag_that_someone_elses_change_has_outdated_is_not_overridden()
    {
        using var bmc = new FakeBmc(BiosVendor.Hpe);
        bmc.Intercept = request =>
        {
            if (request.Method != "PATCH")
            {
                return null;
            }

            bmc.Pending["BootMode"] = "Bios";
            return new(412);
        };

        Refused("bios-pending", "already has a pending change", () => Set(bmc, "nps4"));
        Assert.All(bmc.Requests.Where(request => request.Method == "PATCH"), request =>
            Assert.EndsWith("\"0\"", request.Headers["If-Match"])
        );
    }
}
