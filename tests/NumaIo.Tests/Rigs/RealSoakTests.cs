using System.Diagnostics;
using System.Text.Json.Nodes;
using Xunit.Abstractions;

namespace NumaIo.Tests.Rigs;

/// <summary>A paced soak of three short parts with each real engine: watched, killed and resumed.</summary>
[Collection(Rig.Name)]
[Trait("Category", Rig.Name)]
public class RealSoakTests(Wine wine, ITestOutputHelper output)
{
    private const string Campaign = """
        { "targets": { "scratchFiles": 2, "size": "4MiB" }, "oversubscribe": true, "soak": { "part": 8 },
          "workloads": { "threads": 1, "queueDepth": 2, "rate": "1000 IOPS" }, "warmup": 3, "duration": 24 }
        """;

    [SkippableFact]
    public void Fio_soaks()
    {
        Rig.SkipUnlessAll();
        var fio = Programs.Find("fio");
        Skip.If(!OperatingSystem.IsLinux() || fio is null, "It needs fio on Linux, which scripts/test.sh installs.");
        using var folder = new TempFolder();
        Dictionary<string, string?> environment = new()
        {
            ["NUMAIO_FIO"] = fio,
            ["NUMAIO_STATE_DIR"] = folder.At("state"),
        };

        Soak(folder, arguments => Programs.Start(Programs.NumaIo, arguments, environment, folder.Root));
    }

    [SkippableFact]
    public void The_real_DiskSpd_soaks()
    {
        Rig.SkipUnlessAll();
        var diskSpd = Environment.GetEnvironmentVariable("NUMAIO_DISKSPD");
        Skip.If(string.IsNullOrEmpty(diskSpd), "NUMAIO_DISKSPD is not set. Point it at Microsoft's diskspd.exe.");
        using var folder = new TempFolder();

        Soak(folder, arguments =>
            wine.StartCli(folder, arguments, new() { ["NUMAIO_DISKSPD"] = Wine.WindowsPath(diskSpd) })
        );
    }

    private void Soak(TempFolder folder, Func<string[], Process> start)
    {
        Finished Cli(params string[] arguments)
        {
            using var process = start(arguments);
            return Programs.Finish(process);
        }

        folder.Write("soak.json", Campaign);
        JsonNode? live = null;
        using (var running = start(["run", "soak.json", "--out", "out", "--progress", "none"]))
        {
            try
            {
                Programs.WaitUntil(() => Directory.Exists(folder.At("out", "steps", "000001-run")), "a part is saved");
                Programs.WaitUntil(
                    () => (live = Cli("results", "out", "--json").Json["progress"]?["liveIops"]) is not null,
                    "results has live IOPS"
                );
            }
            finally
            {
                running.Kill();
                running.WaitForExit();
            }
        }

        output.WriteLine(live!.ToJsonString());
        Assert.Equal(2, live.AsArray().Count);
        Assert.All(live.Each<double>("iops"), iops => Assert.InRange(iops, 500, 1500));

        var resumed = Cli("run", "--out", "out", "--json").Expect(0);
        output.WriteLine(resumed.Stderr + resumed.Json["soaks"]);
        var soak = resumed.Json["soaks"]![0]!;
        Assert.Contains("IOPS now", resumed.Stderr);
        Assert.Equal((24, 3), ((int)soak["measuredSeconds"]!, (int)soak["parts"]!));
        Assert.Equal([true], soak["breaks"].Each<bool>("resumed"));
        Assert.Equal([0], resumed.Json["points"].Each<double>("longestStallSeconds"));
    }
}
