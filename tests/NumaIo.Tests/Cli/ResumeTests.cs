using System.Diagnostics;

namespace NumaIo.Tests.Cli;

public sealed class ResumeTests : IDisposable
{
    private const string NamedFile = """
        { "targets": { "files": "made.dat", "size": "1MiB" }, "workloads": { "threads": 1, "writePercent": 100 }, "warmup": 0, "duration": 1, "repeats": 2 }
        """;

    private readonly StandInLab _lab = new();

    public void Dispose() => _lab.Dispose();

    [Fact]
    public void After_a_hard_kill_no_engine_is_left_and_the_same_command_goes_on()
    {
        using var run = StartAndHangInSecondRun();
        Assert.Equal("running", _lab.Results()["state"].Text());
        var first = File.ReadAllText(Path.Combine(_lab.Steps.Single(), "step.json"));

        Kill(run);

        Assert.Equal("interrupted", _lab.Results()["state"].Text());
        Assert.Contains("repeats was 2 and is now 1", _lab.Run(StandInLab.TwoFiles, "--repeats", "1").Expect(2).Stderr);
        _lab.Environment["STANDIN_VERSION"] = OperatingSystem.IsWindows() ? "2.3.0" : "3.38";
        Assert.Contains("the engine version was", _lab.Run().Expect(2).Stderr);
        _lab.Environment.Remove("STANDIN_VERSION");

        Assert.Equal([2, 2], _lab.Run().Expect(0).Json["points"].Each<int>("runs"));
        Assert.Equal(4, _lab.Steps.Length);
        Assert.Equal(first, File.ReadAllText(Path.Combine(_lab.Steps[0], "step.json")));
        Assert.Empty(Directory.GetFiles(_lab.Out, "numaio-*"));
    }

    [SkippableFact]
    public void Ctrl_C_stops_the_engines_keeps_finished_runs_and_exits_130()
    {
        Skip.IfNot(OperatingSystem.IsLinux(), "A test cannot send Ctrl-C to one process on Windows.");
        using var run = StartAndHangInSecondRun();

        // A suite that was started in the background ignores SIGINT, and so does all that it starts.
        var ignored = Convert.ToUInt64(
            File.ReadLines($"/proc/{run.Id}/status")
                .First(line => line.StartsWith("SigIgn", StringComparison.Ordinal))[7..]
                .Trim(),
            16
        );
        Programs.Run("/bin/sh", ["-c", $"kill -{((ignored & 2) == 0 ? "INT" : "TERM")} {run.Id}"]).Expect(0);

        var stopped = Programs.Finish(run).Expect(130).Json;
        Assert.Equal("interrupted", stopped["state"].Text());
        Assert.Equal([1], stopped["points"].Each<int>("runs"));
        Assert.Empty(stopped["failedRuns"]!.AsArray());
        Assert.Empty(Directory.GetFiles(_lab.Out, "numaio-*"));
        _lab.WaitUntilNoEngineIsLeft();
    }

    [Fact]
    public void A_second_measurement_is_refused_and_told_who_holds_the_machine()
    {
        using var run = StartAndHangInSecondRun();

        var refusal = _lab.Cli("run", "quick", "--out", "other", "--json").Expect(2).Json["error"]!;

        Assert.Equal("machine-busy", refusal["id"].Text());
        Assert.Contains($"process {run.Id} ", refusal["message"].Text());
        Assert.True((bool)_lab.Cli("stop", _lab.Out, "--json").Expect(0).Json["wasRunning"]!);
        Programs.Finish(run).Expect(130);
    }

    [Fact]
    public void A_file_that_the_user_put_in_place_of_a_scratch_file_is_left_alone()
    {
        using var run = StartAndHangInSecondRun(NamedFile);
        Kill(run);
        var theirs = new byte[new FileInfo(_lab.Folder.At("made.dat")).Length];
        Random.Shared.NextBytes(theirs);
        File.WriteAllBytes(_lab.Folder.At("made.dat"), theirs);

        Assert.Contains("files that it did not create", _lab.Run(NamedFile).Expect(2).Stderr);
        Assert.Equal(theirs, File.ReadAllBytes(_lab.Folder.At("made.dat")));
    }

    [SkippableFact]
    public void A_detached_campaign_finishes_by_itself()
    {
        Skip.If(
            OperatingSystem.IsWindows(),
            "There it would register a scheduled task on the machine that runs the tests."
        );

        _lab.Run(StandInLab.TwoFiles, "--detach").Expect(0);

        Programs.WaitUntil(
            () => File.Exists(Path.Combine(_lab.Out, "report.html")) && _lab.Results()["state"].Text() == "complete",
            "the campaign is complete"
        );
        Assert.Equal([2, 2], _lab.Results()["points"].Each<int>("runs"));
    }

    [SkippableFact]
    public void A_console_that_nobody_reads_does_not_stall_the_run()
    {
        Skip.IfNot(OperatingSystem.IsLinux(), "It fills the pipe with a shell.");
        var campaign = _lab.Folder.Write("campaign.json", StandInLab.TwoFiles);

        using var run = Programs.Start(
            "/bin/sh",
            [
                "-c",
                "head -c 65536 /dev/zero >&2; exec \"$@\"",
                "sh",
                Programs.NumaIo,
                "run",
                campaign,
                "--out",
                _lab.Out,
            ],
            _lab.Environment
        );

        Programs.WaitUntil(() => File.Exists(Path.Combine(_lab.Out, "report.html")), "the report is written");
        Programs.Finish(run).Expect(0);
    }

    private Process StartAndHangInSecondRun(string campaign = StandInLab.TwoFiles)
    {
        _lab.Environment["STANDIN_FAULT"] = "hang";
        _lab.Environment["STANDIN_FAULT_AFTER"] = "1";
        var run = _lab.Start(campaign);
        _lab.Environment.Remove("STANDIN_FAULT");
        Programs.WaitUntil(() => _lab.Launches.Count > 1, "the second run has started");
        return run;
    }

    private void Kill(Process run)
    {
        run.Kill();
        run.WaitForExit();
        _lab.WaitUntilNoEngineIsLeft();
    }
}
