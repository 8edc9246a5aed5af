using System.Text.Json.Nodes;
using Xunit.Abstractions;

namespace NumaIo.Tests.Rigs;

/// <summary>The margin of the writer's rate is wide enough for a busy host.</summary>
[Collection(Rig.Name)]
[Trait("Category", Rig.Name)]
public class RealStreamTests(Wine wine, ITestOutputHelper output)
{
    private const string Campaign = """
        { "targets": { "scratchFiles": 2, "size": "16MiB" }, "driveCounts": 2, "placements": "unpinned",
          "warmup": 2, "duration": 3, "repeats": 1,
          "workloads": [
            { "name": "sizes", "streams": [
              { "name": "small", "threads": 1, "queueDepth": 2, "rate": 1000 },
              { "name": "large", "pattern": "sequential", "blockSize": "128KiB", "threads": 1, "queueDepth": 2, "rate": 100 } ] },
            { "name": "qos", "streams": [
              { "name": "reader", "threads": 1, "queueDepth": 1 },
              { "name": "writer", "writePercent": 100, "blockSize": "16KiB", "threads": 1, "queueDepth": 4, "rate": 250 } ] } ] }
        """;

    private static readonly string[] Run = ["run", "streams.json", "--out", "out", "--json"];

    [SkippableFact]
    public void Fio_runs_streams_at_once()
    {
        Skip.If(!OperatingSystem.IsLinux() || Programs.Find("fio") is null, "It needs fio on Linux.");
        using var folder = new TempFolder();
        folder.Write("streams.json", Campaign);

        Check(Programs.Run(Programs.NumaIo, Run, folder: folder.Root).Expect(0).Json, "histogram");
    }

    [SkippableFact]
    public void The_real_DiskSpd_runs_streams_at_once()
    {
        var diskSpd = Environment.GetEnvironmentVariable("NUMAIO_DISKSPD");
        Skip.If(
            string.IsNullOrEmpty(diskSpd),
            "NUMAIO_DISKSPD is not set. Point it at Microsoft's diskspd.exe, which NumaIo does not redistribute."
        );
        using var folder = new TempFolder();
        folder.Write("streams.json", Campaign);

        var results = wine.Cli(folder, Run, new() { ["NUMAIO_DISKSPD"] = Wine.WindowsPath(diskSpd) }).Expect(0).Json;

        Check(results, "worst-stream");
    }

    private void Check(JsonNode results, string basis)
    {
        foreach (var point in results["points"]!.AsArray())
        {
            var streams = point!["streams"]!.AsArray();
            foreach (var stream in streams)
            {
                output.WriteLine(
                    $"{stream!["name"]}: {stream["iops"]} IOPS, {stream["latencyMs"]!["all"]!.ToJsonString()}"
                );
                var blockSize = (double)stream["mibPerSecond"]! * (1 << 20) / (double)stream["iops"]!;
                Assert.InRange(blockSize / (int)stream["blockSize"]!, 0.98, 1.02);
            }

            Assert.Equal(1, streams.Each<double>("iops").Sum() / (double)point["iops"]!, 4);
            Assert.Equal(basis, point["latencyBasis"].Text());
        }

        var qos = results["points"]![1]!;
        static JsonNode OfDrive(JsonNode? part) => part!["drives"]![1]!["latencyMs"]!;
        Assert.All(qos["streams"]![1]!["drives"].Each<double>("iops"), iops => Assert.InRange(iops, 200, 300));
        Assert.Equal((double)OfDrive(qos["streams"]![0])["read"]!["p50"]!, (double)OfDrive(qos)["read"]!["p50"]!, 3);
        Assert.Equal((double)OfDrive(qos["streams"]![1])["write"]!["p50"]!, (double)OfDrive(qos)["write"]!["p50"]!, 3);
    }
}
