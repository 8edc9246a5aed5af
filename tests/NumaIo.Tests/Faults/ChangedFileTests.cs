using System.Security.Cryptography;
using NumaIo.Model.Machines;
using NumaIo.Platform.Hosting;
using NumaIo.Runner.Safety;
using NumaIo.Tests.Engines;

namespace NumaIo.Tests.Faults;

public sealed class ChangedFileTests : IDisposable
{
    private const int Size = 1 << 20;

    private readonly StandInLab _lab = new();

    public void Dispose() => _lab.Dispose();

    [SkippableFact]
    public void No_run_counts_from_the_one_in_which_a_file_was_cut_and_regrown()
    {
        Skip.If(OperatingSystem.IsWindows(), "Uses sh.");
        File.WriteAllBytes(_lab.Folder.At("a.dat"), RandomNumberGenerator.GetBytes(Size));
        var engine = _lab.Folder.Write(
            "cutting-fio",
            $"""
            #!/bin/sh
            file='{_lab.Folder.At("a.dat")}'
            if [ -s "$STANDIN_LOG" ]; then truncate -s 0 "$file"; truncate -s {Size} "$file"; fi
            exec '{Programs.StandIn}' "$@"
            """
        );
        Programs.Run("chmod", ["+x", engine]).Expect(0);
        const string Campaign =
            """{ "targets": { "files": ["a.dat"] }, "oversubscribe": true, "workloads": { "threads": 1 }, "warmup": 0, "duration": 1, "repeats": 3 }""";

        var run = _lab.Run(Campaign, "--engine-path", engine).Expect(1).Json;

        Assert.Equal([1], run["points"].Each<int>("runs"));
        Assert.Collection(
            run["failedRuns"].Each<string>("reason"),
            reason => Assert.Contains("changed during the run, and is now sparse", reason),
            reason => Assert.Matches("is now sparse.*nothing was started", reason)
        );
        Assert.Equal(2, _lab.Launches.Count);
    }

    [Fact]
    public void A_file_that_has_shrunk_or_gone_is_not_launched_on()
    {
        var path = _lab.Folder.At("a.dat");
        var load = Loads.On(TargetKind.File, path);
        load = load with
        {
            Drives = [load.Drives[0] with { Target = load.Drives[0].Target with { SizeBytes = Size } }],
        };
        string? Refusal() => Record.Exception(() => FileCheck.BeforeLaunch(Hosts.Current, load))?.Message;

        Assert.Contains("is now missing", Refusal());
        File.WriteAllBytes(path, RandomNumberGenerator.GetBytes(4096));
        Assert.Contains("shrunk to 4096 bytes", Refusal());
        File.WriteAllBytes(path, RandomNumberGenerator.GetBytes(Size));
        Assert.Null(Refusal());
    }

    [SkippableFact]
    public void The_next_run_removes_the_fio_folder_of_a_killed_one_and_spares_a_live_one()
    {
        Skip.If(OperatingSystem.IsWindows(), "Only fio has a folder.");
        var temp = Directory.CreateDirectory(_lab.Folder.At("temp")).FullName;
        string[] Folders() => Directory.GetDirectories(temp, "numaio-fio-*");
        using var other = new StandInLab();
        other.Environment["TMPDIR"] = _lab.Environment["TMPDIR"] = temp;
        other.Environment["STANDIN_FAULT"] = "hang";
        using var hung = other.Start();
        try
        {
            Programs.WaitUntil(() => other.Launches.Count > 0, "a run has started");
            _lab.Run(StandInLab.TwoFiles, "--repeats", "1").Expect(0);
            Assert.Single(Folders());
        }
        finally
        {
            hung.Kill();
            hung.WaitForExit();
        }

        other.Environment.Remove("STANDIN_FAULT");
        other.Run().Expect(0);

        Assert.Empty(Folders());
    }
}
