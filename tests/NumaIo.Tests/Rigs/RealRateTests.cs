using System.Text.Json.Nodes;
using Xunit.Abstractions;

namespace NumaIo.Tests.Rigs;

/// <summary>The margin is wide enough for a busy host, and far inside what a wrong share of threads or directions would give.</summary>
[Collection(Rig.Name)]
[Trait("Category", Rig.Name)]
public class RealRateTests(Wine wine, ITestOutputHelper output)
{
    private const string Campaign = """
        { "targets": { "files": "a.dat", "size": "16MiB" }, "placements": "unpinned", "warmup": 2, "duration": 5, "repeats": 1,
          "workloads": [
            { "name": "iops", "writePercent": [0, 30, 100], "threads": [1, 4], "queueDepth": 4, "rate": 500, "span": "50%" },
            { "name": "bytes", "pattern": "sequential", "blockSize": "40KiB", "threads": [1, 3], "rate": "20.48 MB/s", "span": "8MiB",
              "warmup": 4, "duration": 3 } ] }
        """;

    private static readonly string[] Run = ["run", "paced.json", "--out", "out", "--json"];

    [SkippableFact]
    public void Fio_holds_each_rate()
    {
        Rig.SkipUnlessAll();
        Skip.If(!OperatingSystem.IsLinux() || Programs.Find("fio") is null, "It needs fio on Linux.");
        using var folder = new TempFolder();
        folder.Write("paced.json", Campaign);

        AssertHeld(Programs.Run(Programs.NumaIo, Run, folder: folder.Root).Expect(0).Json);
    }

    [SkippableFact]
    public void The_real_DiskSpd_holds_each_rate()
    {
        Rig.SkipUnlessAll();
        var diskSpd = Environment.GetEnvironmentVariable("NUMAIO_DISKSPD");
        Skip.If(
            string.IsNullOrEmpty(diskSpd),
            "NUMAIO_DISKSPD is not set. Point it at Microsoft's diskspd.exe, which NumaIo does not redistribute."
        );
        using var folder = new TempFolder();
        folder.Write("paced.json", Campaign);

        AssertHeld(wine.Cli(folder, Run, new() { ["NUMAIO_DISKSPD"] = Wine.WindowsPath(diskSpd) }).Expect(0).Json);
    }

    private void AssertHeld(JsonNode results)
    {
        foreach (var point in results["points"]!.AsArray())
        {
            output.WriteLine($"{point!["id"]}: {point["iops"]} IOPS");
        }

        Assert.Equal(8, results["points"]!.AsArray().Count);
        Assert.All(results["points"].Each<double>("iops"), iops => Assert.InRange(iops, 450, 550));
    }
}
