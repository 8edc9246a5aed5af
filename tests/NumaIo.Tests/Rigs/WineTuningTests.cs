using NumaIo.Tests.Tuning;
using Xunit.Abstractions;

namespace NumaIo.Tests.Rigs;

[Collection(Rig.Name)]
[Trait("Category", Rig.Name)]
public class WineTuningTests(Wine wine, ITestOutputHelper output)
{
    [SkippableFact]
    public void A_search_with_the_real_DiskSpd_survives_kills_and_finds_the_threads_that_a_paced_load_needs()
    {
        Rig.SkipUnlessAll();
        var diskSpd = Environment.GetEnvironmentVariable("NUMAIO_DISKSPD");
        Skip.If(
            string.IsNullOrEmpty(diskSpd),
            "NUMAIO_DISKSPD is not set. Point it at Microsoft's diskspd.exe, which NumaIo does not redistribute."
        );
        using var folder = new TempFolder();

        // Each thread is held to 100 IOPS, so it takes both to reach the peak, at any depth.
        folder.Write(
            "paced.json",
            """
            { "targets": { "scratchFiles": 1, "size": "4MiB" }, "oversubscribe": true, "extraArguments": "-g410",
              "workloads": {}, "warmup": 1, "duration": 2, "repeats": 2 }
            """
        );
        string[] arguments =
        [
            "tune",
            "paced.json",
            "--out",
            "out",
            "--threads",
            "1,2",
            "--queue-depth",
            "1,2,4",
            "--target",
            "75%",
            "--json",
        ];

        var results = KilledSearch.Run(
            () => wine.StartCli(folder, arguments, new() { ["NUMAIO_DISKSPD"] = Wine.WindowsPath(diskSpd) }),
            folder.At("out"),
            kills: 3,
            TimeSpan.FromSeconds(4)
        );

        var search = results["tuning"]![0]!;
        output.WriteLine(search.ToJsonString());
        Assert.Equal(
            (2, 1, true),
            ((int)search["best"]!["threads"]!, (int)search["best"]!["queueDepth"]!, (bool)search["peakAtEdge"]!)
        );
    }
}
