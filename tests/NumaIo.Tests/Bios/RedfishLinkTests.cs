using System.Text.Json.Nodes;
using NumaIo.Model.Numa;
using static NumaIo.Tests.Bios.RedfishTests;

namespace NumaIo.Tests.Bios;

public class RedfishLinkTests
{
    private const string Root = "/redfish/v1/";
    private const string NextPage = "/redfish/v1/page?$skip=1";

    [Fact]
    public void The_sessions_and_systems_are_where_the_service_root_says()
    {
        using var bmc = new FakeBmc(BiosVendor.Lenovo);
        bmc.Intercept = request =>
            request.Path switch
            {
                Root => Ok(
                    """{ "Systems": { "@odata.id": "/s" }, "Links": { "Sessions": { "@odata.id": "/login" } } }"""
                ),
                "/login" => bmc.Answer(request with { Path = FakeBmc.SessionsPath }),
                "/s" => bmc.Answer(request with { Path = Root + "Systems" }),
                FakeBmc.SessionsPath or Root + "Systems" => new(404),
                _ => null,
            };

        Set(bmc, "nps4");

        Assert.Single(bmc.Pending);
    }

    [Theory]
    [InlineData(Root + "Systems")]
    [InlineData(Root + "Registries")]
    [InlineData(FakeBmc.JobsPath)]
    public void A_member_on_a_later_page_is_found(string collection)
    {
        using var bmc = new FakeBmc(collection == FakeBmc.JobsPath ? BiosVendor.Dell : BiosVendor.Hpe);
        bmc.Intercept = request =>
            request switch
            {
                { Method: "GET" } when request.Path.Split('?')[0] == collection => EmptyPage(NextPage),
                { Path: NextPage } => bmc.Answer(request with { Path = collection }),
                _ => null,
            };

        Set(bmc, "nps4");
        Set(bmc, "nps4");

        using var client = bmc.Client();
        Assert.NotNull(client.Read().Registry);
        Assert.Equal(collection == FakeBmc.JobsPath ? 1 : 0, bmc.JobStates.Count);
    }

    [Fact]
    public void Pages_that_go_round_are_given_up()
    {
        using var bmc = new FakeBmc(BiosVendor.Hpe)
        {
            Intercept = request => request.Method == "GET" ? EmptyPage(NextPage) : null,
        };
        Refused("bmc-refused", "does not end", () => Set(bmc, "nps4"));
    }

    [Theory]
    [InlineData("""{ "Links": { "Sessions": { "@odata.id": "http://OTHER/login" } } }""")]
    [InlineData("""{ "Links": { "Sessions": { "@odata.id": "//OTHER/login" } } }""")]
    [InlineData("""{ "Systems": { "@odata.id": "http://OTHER/systems" } }""")]
    [InlineData("""{ "Members@odata.nextLink": "http://OTHER/page" }""")]
    public void No_link_takes_the_password_or_the_token_to_another_server(string body)
    {
        using var other = new FakeBmc(BiosVendor.Hpe);
        var reply = Ok(body.Replace("OTHER", new Uri(other.Server.Address).Authority, StringComparison.Ordinal));
        using var bmc = new FakeBmc(BiosVendor.Hpe) { Intercept = request => request.Method == "GET" ? reply : null };

        Refused("bmc-refused", "another host", () => Set(bmc, "nps4"));

        Assert.Empty(other.Requests);
    }

    private static Reply Ok(string json) => new(200, JsonNode.Parse(json));

    private static Reply EmptyPage(string next) => Ok($$"""{ "Members": [], "Members@odata.nextLink": "{{next}}" }""");
}
