using System.Text;
using NumaIo.Model.Campaigns;

namespace NumaIo.Tests.Reading;

/// <summary>Reads campaigns written in a test.</summary>
internal static class CampaignText
{
    public static Campaign Good(string json) => Good(Encoding.UTF8.GetBytes(json));

    public static Campaign Good(byte[] bytes)
    {
        var problems = new List<string>();
        var campaign = CampaignReader.Read(bytes, @"C:\lab\night.run.json", problems);
        Assert.Empty(problems);
        return campaign;
    }

    public static List<string> Problems(string json)
    {
        var problems = new List<string>();
        CampaignReader.Read(Encoding.UTF8.GetBytes(json), "c.json", problems);
        return problems;
    }

    /// <summary>A campaign of these keys and the default workload.</summary>
    public static string With(string keys) => $$"""{ "workloads": {}, {{keys}} }""";
}
