using System.Text.Json.Nodes;
using System.Xml.Linq;
using NumaIo.Tests.Snapshots;

namespace NumaIo.Tests.Comparing;

public sealed class TailCommandTests : IDisposable
{
    private readonly TempFolder _temp = new();

    [Theory]
    [InlineData(1)]
    [InlineData(3)]
    public void A_twenty_fold_tail_warns_by_default_and_exits_4_with_its_gate(int repeats)
    {
        string[] compare = ["compare", Imported("old", repeats, 1), Imported("new", repeats, 20)];
        string[] files = ["--html", _temp.At("c.html"), "--csv", _temp.At("c.csv"), "--junit", _temp.At("c.xml")];
        int Failures() => XDocument.Load(_temp.At("c.xml")).Descendants("failure").Count();

        var plain = CommandLine.Run([.. compare, .. files, "--json"]);
        var tail = JsonNode.Parse(plain.Stdout)!["worseTails"]!.AsArray().Single()!;
        Assert.Equal((0, 0), (plain.ExitCode, Failures()));
        Assert.Contains("went from 1.63 ms to 32.6 ms. To fail on that, use --gate iops,p9999.", plain.Stderr);
        Assert.Equal(("p9999", 20), ((string)tail["gate"]!, Math.Round((double)tail["times"]!, 6)));
        Assert.Contains(
            "p99.99 latency | 1.63 | 32.6 | 20 | p9999",
            VisibleText.Of(File.ReadAllText(_temp.At("c.html")))
        );

        var gated = CommandLine.Run([.. compare, .. files, "--gate", "p9999"]);
        Assert.Equal((4, 2), (gated.ExitCode, Failures()));
        Assert.Contains(File.ReadLines(_temp.At("c.csv")), row =>
            row.Contains(",p9999LatencyMs,ms,") && row.EndsWith(",True,True,regression,", StringComparison.Ordinal)
        );
    }

    public void Dispose() => _temp.Dispose();

    // DiskSpd's own report, with its latencies from p99.99 up multiplied. Each repeat has one I/O fewer, or it would be taken for a copy.
    private string Imported(string name, int repeats, double times)
    {
        var files = Enumerable
            .Range(1, repeats)
            .Select(repeat =>
            {
                var text = File.ReadAllText(Repository.Fixture("diskspd", "2.2", "article1-xml.stdout"));
                var report = XDocument.Parse(text.Replace("<unknown>", "unknown"));
                var far = report.Descendants("Bucket").Where(bucket => (double?)bucket.Element("Percentile") >= 99.99);
                foreach (var latency in far.Elements().Where(element => element.Name != "Percentile"))
                {
                    latency.SetValue((double)latency * times);
                }

                foreach (
                    var count in report.Descendants("ReadCount").Take(1).Concat(report.Descendants("IOCount").Take(1))
                )
                {
                    count.SetValue((long)count - repeat);
                }

                return _temp.Write($"{name}{repeat}.xml", report.ToString());
            });
        Assert.Equal(0, CommandLine.Run(["import", .. files, "--out", _temp.At(name)]).ExitCode);
        var results = JsonNode.Parse(CommandLine.Run(["results", _temp.At(name), "--json"]).Stdout)!;
        Assert.Equal(repeats, (int)results["points"]![0]!["runs"]!);
        return _temp.At(name);
    }
}
