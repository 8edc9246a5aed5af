using NumaIo.Tests.Investigating;
using Xunit.Abstractions;

namespace NumaIo.Tests.Rigs;

[Collection(Rig.Name)]
[Trait("Category", Rig.Name)]
public class WineInvestigationTests(Wine wine, ITestOutputHelper output)
{
    [SkippableFact]
    public void With_the_real_DiskSpd_a_killed_investigation_neither_loses_nor_doubles_a_step()
    {
        Rig.SkipUnlessAll();
        var diskSpd = Environment.GetEnvironmentVariable("NUMAIO_DISKSPD");
        Skip.If(
            string.IsNullOrEmpty(diskSpd),
            "NUMAIO_DISKSPD is not set. Point it at Microsoft's diskspd.exe, which NumaIo does not redistribute."
        );
        using var folder = new TempFolder();
        Dictionary<string, string?> environment = new() { ["NUMAIO_DISKSPD"] = Wine.WindowsPath(diskSpd) };
        folder.Write(
            "one.json",
            """
            { "targets": { "scratchFiles": 1, "size": "4MiB" }, "workloads": { "threads": 1, "queueDepth": 2 },
              "warmup": 0, "duration": 1, "repeats": 1 }
            """
        );
        wine.Cli(folder, ["run", "one.json", "--out", "out"], environment).Expect(0);

        var kills = KilledInvestigation.RunToItsEnd(
            folder.At("out"),
            () => wine.StartCli(folder, ["investigate", "out"], environment),
            () => Programs.WaitUntil(() => Wine.Count(diskSpd) == 0, "every DiskSpd had ended"),
            mostKills: 4,
            oneRun: TimeSpan.FromSeconds(4)
        );

        output.WriteLine($"Killed {kills} times.\n{wine.Cli(folder, ["results", "out"]).Expect(0).Stdout}");
        Assert.NotEqual(0, kills);
    }
}
