using System.Text;
using NumaIo.Engines.DiskSpd;
using NumaIo.Tests.Rigs;

namespace NumaIo.Tests.Preconditioning;

[Collection(Rig.Name)]
[Trait("Category", Rig.Name)]
public sealed class DiskSpdFillTests(Wine wine) : IDisposable
{
    private readonly TempFolder _folder = new();

    [SkippableFact]
    public void The_real_DiskSpd_preconditions_and_wrote_what_it_is_credited_with()
    {
        var diskSpd = Environment.GetEnvironmentVariable("NUMAIO_DISKSPD");
        Skip.If(string.IsNullOrEmpty(diskSpd), "NUMAIO_DISKSPD is not set. Point it at Microsoft's diskspd.exe, which NumaIo does not redistribute.");
        _folder.Write("campaign.json", """
            { "targets": { "scratchFiles": 1, "size": "4100KiB" }, "oversubscribe": true, "precondition": { "maxRounds": 5 }, "extraArguments": ["-g10000"],
              "workloads": [ { "pattern": "sequential", "blockSize": "64KiB", "writePercent": 100, "threads": 2, "queueDepth": 2 },
                             { "writePercent": 30, "threads": 1, "queueDepth": 1 } ], "warmup": 0, "duration": 1, "repeats": 1 }
            """);

        var results = wine.Cli(_folder, ["run", "campaign.json", "--out", "out", "--json"], new() { ["NUMAIO_DISKSPD"] = Wine.WindowsPath(diskSpd) }).Expect(0).Json;

        Assert.Equal(2 * 4100 * 1024, (long)results["preconditioning"]!["fills"]![0]!["coveredBytes"]!);
        Assert.Equal(5, results["preconditioning"]!["rounds"]![0]!["iops"]!.AsArray().Count);
        Assert.NotEmpty(Directory.GetDirectories(_folder.At("out", "steps"), "*-random-fill"));
        Assert.InRange((long)results["preconditioning"]!["fills"]![0]!["randomBytes"]!, 4100 * 1024, long.MaxValue);

        // A scratch file is random before its fill, so the bytes are checked on a blank one, in the Wine that is now running.
        var engine = new DiskSpdEngine(diskSpd);
        FillCoverage.Check(engine, _folder.At("drive"), "drive", "-g13000", load =>
        {
            string[] command = [.. Wine.IsEmulated ? ["wine"] : Array.Empty<string>(), .. engine.Commands(load)[0]];
            var ended = Programs.Run(command[0], command[1..], new() { ["WINEPREFIX"] = Repository.At("artifacts", "rigs", "wine"), ["WINEDEBUG"] = "-all" }, _folder.Root);
            return DiskSpdAcceptance.Judge(load, 0, ended.ExitCode, new(Encoding.UTF8.GetBytes(ended.Stdout), Encoding.UTF8.GetBytes(ended.Stderr))).Drive;
        });
    }

    public void Dispose() => _folder.Dispose();
}
