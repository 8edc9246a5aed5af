using Xunit.Abstractions;

namespace NumaIo.Tests.Rigs;

[Collection(Rig.Name)]
[Trait("Category", Rig.Name)]
public class WineQualifyTests(Wine wine, ITestOutputHelper output)
{
    [SkippableFact]
    public void Qualify_on_files_with_the_real_DiskSpd_measures_every_rating()
    {
        Rig.SkipUnlessAll();
        var diskSpd = Environment.GetEnvironmentVariable("NUMAIO_DISKSPD");
        Skip.If(
            string.IsNullOrEmpty(diskSpd),
            "NUMAIO_DISKSPD is not set. Point it at Microsoft's diskspd.exe, which NumaIo does not redistribute."
        );
        using var folder = new TempFolder();
        var qualify = File.ReadAllText(Repository.At("profiles", "campaigns", "qualify.json"));
        folder.Write(
            "files.json",
            qualify.Replace("\"solo\"", "\"targets\": { \"scratchFiles\": 2, \"size\": \"4MiB\" }, \"solo\"")
        );
        folder.Write(
            "spec.json",
            """
            { "source": "Synthetic", "ratings": [
              { "pattern": "random", "blockSize": "4KiB", "writePercent": 0, "totalQueueDepth": 1, "meanLatency": "50 ms", "readP50Latency": "50 ms" },
              { "pattern": "random", "blockSize": "4KiB", "writePercent": 0, "totalQueueDepth": 16, "iops": 10 } ] }
            """
        );

        var run = wine.Cli(
            folder,
            [
                .. "run files.json --spec spec.json --warmup 0 --duration 1 --repeats 1 --out out --json".Split(' '),
                "--engine-path",
                Wine.WindowsPath(diskSpd),
            ]
        );

        // Whether a shared machine's files come out steady is not the point.
        output.WriteLine(run.Stderr + run.Json["verdicts"]);
        Assert.Contains(run.ExitCode, (int[])[0, 5]);
        var ratings = run.Json["verdicts"]!.AsArray().Where(verdict => verdict!["rated"] is not null).ToList();
        Assert.Equal(3 * 2 * 2, ratings.Count);
        Assert.All(ratings, verdict => Assert.True((double)verdict!["marginPercent"]! > 0));
    }
}
