using System.Text;
using static NumaIo.Tests.Importing.KeptReports;

namespace NumaIo.Tests.Importing;

public class LargeLogTests
{
    [Fact]
    public void A_large_log_gives_the_runs_that_its_reports_give_alone()
    {
        var warned = File.ReadAllText(Repository.Fixture("failing", "diskspd-cpu-warning", "result.txt"));
        string[] reports =
        [
            Text(TwoTargetsText),
            warned,
            Text(TwoTargetsXml),
            File.ReadAllText(Repository.Fixture("failing", "stray-notes", "run.json")),
        ];
        var alone = Array.ConvertAll(reports, One);
        var random = new Random(1);
        var order = Enumerable.Range(0, 80).Select(_ => random.Next(reports.Length)).ToList();
        var log = new StringBuilder();
        foreach (var (report, position) in order.Select((report, position) => (report, position)))
        {
            log.Insert(log.Length, "waiting for the next test to start\n", position == 40 ? 200_000 : 2000)
                .AppendLine(reports[report].Replace("1767261600", $"{1767261600 + (100 * position)}"));
        }

        var runs = Read(log.ToString());

        Assert.Equal(order.Select(report => Figures(alone[report])), runs.Select(Figures));
        Assert.Equal(
            order.Select(report => alone[report].Total!.IopsSeries),
            runs.Select(run => run.Total!.IopsSeries)
        );
        Assert.All(runs.Skip(38).Take(6), run =>
            Assert.Equal(run.Total!.Iops, Read(Encoding.UTF8.GetString(run.Packed!.Bytes()))[0].Total!.Iops)
        );
    }
}
