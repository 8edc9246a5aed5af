using System.Text.Json.Nodes;
using NumaIo.Analysis;
using NumaIo.Analysis.Fleet;
using NumaIo.Store;
using NumaIo.Tests.Snapshots;

namespace NumaIo.Tests.Fleet;

public class ImportedFleetTests
{
    [Theory]
    [InlineData("/dev/nvme{0}n1", 1, "drive")]
    [InlineData("/mnt/drive{0}/test.dat", 1, "drive")]
    [InlineData("/dev/nvme{0}n1", 4, "server")]
    public void A_server_is_blamed_only_when_its_drives_are_slow_together(string path, int slowDrives, string kind)
    {
        using var temp = new TempFolder();
        string Path(int drive) => path.Replace("{0}", $"{drive}", StringComparison.Ordinal);
        Server Imported(int number)
        {
            var jobs = Enumerable
                .Range(0, 4)
                .Select(drive =>
                    Job(Path(drive), number == 4 && drive < slowDrives ? 160_000 : 400_000 + (number * 1000))
                );
            var report = new JsonObject { ["fio version"] = "fio-3.33", ["jobs"] = new JsonArray([.. jobs]) };
            var folder = temp.At($"lab{number}");
            CommandLine.Run(["import", temp.Write($"{number}.json", report.ToJsonString()), "--out", folder]).Expect(0);
            return new(folder, CampaignAnalysis.Of(new ResultsFolder(folder).Read()));
        }

        var odd = Assert.Single(new FleetAnalysis([.. Enumerable.Range(1, 4).Select(Imported)]).Outliers);

        Assert.Equal((kind, kind == "drive" ? $"{Path(0)} in lab4" : "lab4"), (odd.Kind, odd.Peer.Name));
    }

    private static JsonNode Job(string path, int iops) =>
        JsonNode.Parse(
            $$"""
            { "jobname": "{{path}}", "groupid": 0, "error": 0,
              "job options": { "filename": "{{path}}", "rw": "randread", "bs": "4k", "iodepth": "32", "ioengine": "libaio", "direct": "1" },
              "read": { "io_bytes": {{iops * 60L * 4096}}, "total_ios": {{iops
                * 60}}, "iops": {{iops}}, "runtime": 60000 },
              "write": { "io_bytes": 0, "total_ios": 0, "iops": 0, "runtime": 0 } }
            """
        )!;
}
