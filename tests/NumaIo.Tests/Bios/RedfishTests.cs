using System.Text.Json.Nodes;
using NumaIo.Model;
using NumaIo.Model.Numa;
using NumaIo.Platform.Redfish;

namespace NumaIo.Tests.Bios;

public class RedfishTests
{
    public static TheoryData<BiosVendor> Vendors => [.. Enum.GetValues<BiosVendor>()];

    [Theory]
    [MemberData(nameof(Vendors))]
    public void A_profile_is_staged_once_takes_at_the_next_boot_and_leaves_no_session(BiosVendor vendor)
    {
        using var bmc = new FakeBmc(vendor);
        Set(bmc, "nps4-ccx", smt: false);
        var patches = bmc.Count("PATCH");
        Set(bmc, "nps4-ccx", smt: false);
        Assert.Equal((1, patches), (bmc.Nps, bmc.Count("PATCH")));

        bmc.Boot();
        Assert.Equal(
            (4, "Enabled", "Disabled"),
            (bmc.Nps, bmc.Current[bmc.Firmware.L3], bmc.Current[bmc.Firmware.Smt])
        );
        Assert.Empty(bmc.Sessions);
    }

    [Theory]
    [MemberData(nameof(Vendors))]
    public void Someone_elses_pending_change_is_reported_and_kept(BiosVendor vendor)
    {
        using var bmc = new FakeBmc(vendor) { Pending = { ["BootMode"] = "Bios" } };
        Refused("bios-pending", "BootMode from Uefi to Bios", () => Set(bmc, "nps4"));
        Assert.Equal(["BootMode"], bmc.Pending.Keys);
    }

    [Theory]
    [MemberData(nameof(Vendors))]
    public void Our_own_pending_change_can_be_withdrawn(BiosVendor vendor)
    {
        using var bmc = new FakeBmc(vendor);
        Set(bmc, "nps4");
        Set(bmc, "nps1", ours: true);
        Assert.Empty(bmc.Pending);
        Assert.Empty(bmc.JobStates);
    }

    [Theory]
    [MemberData(nameof(Vendors))]
    public void A_value_that_the_registry_lacks_is_never_sent(BiosVendor vendor)
    {
        using var bmc = new FakeBmc(vendor);
        bmc.Choices[bmc.Firmware.Nps].Remove(bmc.Firmware.Value(4));
        Refused("bios-unsupported", $"does not offer {bmc.Firmware.Value(4)}", () => Set(bmc, "nps4"));
        Assert.Equal(0, bmc.Count("PATCH"));
    }

    [Fact]
    public void An_older_idrac_gets_its_job_from_a_post()
    {
        using var bmc = new FakeBmc(BiosVendor.Dell) { OffersApplyTime = false };
        Set(bmc, "nps2");
        bmc.Boot();
        Assert.Equal(2, bmc.Nps);
    }

    [Fact]
    public void A_job_that_fails_before_the_restart_is_an_error()
    {
        using var bmc = new FakeBmc(BiosVendor.Dell);
        bmc.Intercept = request =>
            request.Path.Contains("JID_", StringComparison.Ordinal)
                ? new(200, FakeBmc.Json(new { JobState = "Failed", Message = "No." }))
                : null;
        Refused("bmc-refused", "is Failed. No.", () => Set(bmc, "nps2"));
    }

    [Fact]
    public void A_wrong_password_is_tried_once()
    {
        using var bmc = new FakeBmc(BiosVendor.Dell);
        using var client = bmc.Client("wrong");
        Refused("bmc-unauthorized", FakeBmc.User, () => client.Read());
        Assert.Equal(1, bmc.Count("POST"));
    }

    [Theory]
    [InlineData(401, 1)]
    [InlineData(412, 3)]
    [InlineData(503, 3)]
    public void A_passing_refusal_is_tried_again_and_a_lasting_one_is_not_for_ever(int status, int times)
    {
        using var bmc = new FakeBmc(BiosVendor.Hpe);
        bmc.Intercept = request =>
            request.Method == "PATCH" && times-- > 0 ? new(status, null, ("Retry-After", "0")) : null;
        Set(bmc, "nps4");
        Assert.Single(bmc.Pending);

        (times, var before) = (int.MaxValue, bmc.Count("PATCH"));
        Assert.Contains(
            $"{status}",
            Assert.Throws<NumaIoException>(() => Set(bmc, "nps2", ours: true)).Message,
            StringComparison.Ordinal
        );
        Assert.InRange(bmc.Count("PATCH") - before, 2, 16);
    }

    [Fact]
    public void A_change_whose_answer_is_lost_is_not_sent_twice()
    {
        using var bmc = new FakeBmc(BiosVendor.Dell);
        bmc.Intercept = request =>
            request.Method == "PATCH" && bmc.Answer(request).Status == 202 ? Reply.Silence : null;
        Set(bmc, "nps4");
        Assert.Equal((1, "Scheduled"), (bmc.Count("PATCH"), bmc.JobStates.Values.Single()));
    }

    [Fact]
    public void A_silent_bmc_is_given_up()
    {
        using var bmc = new FakeBmc(BiosVendor.Dell) { Intercept = _ => Reply.Silence };
        using var client = bmc.Client(timeoutSeconds: 1);
        Refused("bmc-unreachable", "no answer within 1 s", () => client.Read());
    }

    [Fact]
    public void A_self_signed_certificate_is_trusted_only_by_its_thumbprint()
    {
        using var bmc = new FakeBmc(BiosVendor.Lenovo, tls: true);
        foreach (var wrong in new[] { null, new string('0', 64) })
        {
            using var refusing = bmc.Client(thumbprint: wrong, timeoutSeconds: 60);
            Refused("bmc-certificate", bmc.Server.Thumbprint, () => refusing.Read());
        }

        Assert.Empty(bmc.Requests);
        using var client = bmc.Client(thumbprint: bmc.Server.Thumbprint, timeoutSeconds: 60);
        Assert.Equal(BiosVendor.Lenovo, client.Read().Vendor);
    }

    [Theory]
    [InlineData(true)]
    [InlineData(false)]
    public void A_redirect_or_link_to_another_server_is_not_followed(bool redirect)
    {
        using var other = new FakeBmc(BiosVendor.Dell);
        using var bmc = new FakeBmc(BiosVendor.Dell);
        var there = other.Server.Address + "/redfish/v1/Systems";
        bmc.Intercept = request =>
            request.Method != "GET" ? null
            : redirect ? new(307, null, ("Location", there))
            : new(200, JsonNode.Parse($$"""{ "Members": [ { "@odata.id": "{{there}}" } ] }"""));
        Refused("bmc-refused", "another host", () => Set(bmc, "nps4"));
        Assert.Empty(other.Requests);
    }

    [Fact]
    public void A_password_that_the_bmc_quotes_back_is_hidden()
    {
        using var bmc = new FakeBmc(BiosVendor.Dell)
        {
            Intercept = _ =>
                FakeBmc.Error(400, "Base.1.4.PropertyValueFormatError", $"The value {FakeBmc.Password} is bad."),
        };
        Refused("bmc-refused", "The value *** is bad.", () => Set(bmc, "nps4"));
    }

    [Theory]
    [InlineData("http://bmc.test")]
    [InlineData("https://root:hunter2@bmc.test")]
    [InlineData("https://bmc.test/?password=hunter2")]
    [InlineData("ftp://bmc.test")]
    [InlineData("")]
    public void An_unsafe_address_is_refused_without_being_repeated(string address) =>
        Assert.DoesNotContain(
            "hunter2",
            Assert.Throws<NumaIoException>(() => BmcAccess.ParseAddress(address)).Message,
            StringComparison.Ordinal
        );

    [Theory]
    [InlineData("bmc.test")]
    [InlineData("https://BMC.test:443/redfish/v1/")]
    public void A_bare_host_means_https(string address) =>
        Assert.Equal(new Uri("https://bmc.test"), BmcAccess.ParseAddress(address));

    internal static void Set(FakeBmc bmc, string profile, bool? smt = null, bool ours = false, int timeoutSeconds = 6)
    {
        using var client = bmc.Client(timeoutSeconds: timeoutSeconds);
        client.Stage(
            BiosTarget
                .For(client.Read(), NumaProfiles.BuiltIn.Single(known => known.Name == profile), smt)
                .ValuesOrThrow(profile),
            _ => ours
        );
    }

    internal static void Refused(string id, string words, Action action)
    {
        var error = Assert.Throws<NumaIoException>(action);
        Assert.Equal(id, error.Id);
        Assert.Contains(words, error.Message, StringComparison.Ordinal);
    }
}
