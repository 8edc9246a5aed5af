using System.Runtime.Versioning;
using System.Text.Json.Nodes;
using NumaIo.Analysis.Doctor;
using NumaIo.Model.Results;
using NumaIo.Store;
using NumaIo.Tests.Findings;

namespace NumaIo.Tests.Traces;

/// <summary>The real executable with a stand-in perf, whose samples are synthetic.</summary>
[SupportedOSPlatform("linux")]
public sealed class TracedRunTests : IDisposable
{
    private const string Campaign = """
        { "targets": { "scratchFiles": 2, "size": "1MiB" }, "oversubscribe": true,
          "workloads": [ { "threads": 1 } ], "warmup": 0, "duration": 1, "repeats": 1 }
        """;

    // The file "fault" holds what it complains of: at the start, or with "late" at the end.
    private const string Perf = """
        #!/bin/sh
        cd "$(dirname "$0")" || exit 1
        [ "$1" = record ] || exec cat samples
        echo $$ >pid
        if [ -f fault ] && [ ! -f late ]; then cat fault >&2; exit 255; fi
        for word; do file=${word#--output=}; done
        echo 'PERFILE2 /home/someone/secret' >"$file"
        while read -r command; do
            echo "$command" >>commands
            echo ack
            [ "$command" != stop ] || break
        done
        if [ -f fault ]; then cat fault >&2; exit 255; fi
        """;

    private readonly StandInLab _lab = new();

    public TracedRunTests()
    {
        Skip.IfNot(OperatingSystem.IsLinux(), "The stand-in perf is a shell script.");
        File.SetUnixFileMode(_lab.Folder.Write("perf", Perf), UnixFileMode.UserRead | UnixFileMode.UserExecute);
        _lab.Folder.Write("samples", PerfScriptTests.Script);
        _lab.Environment["PATH"] = $"{_lab.Folder.Root}:{Environment.GetEnvironmentVariable("PATH")}";
    }

    private string Leftover => _lab.Folder.At("state", "numaio-trace.perf");

    private List<RunStep> Traced => [.. new ResultsFolder(_lab.Out).Read().RunsFor(RunPurpose.Trace)];

    public void Dispose() => _lab.Dispose();

    [SkippableFact]
    public void Tracing_a_finished_folder_adds_one_run_for_each_point_and_changes_no_figure()
    {
        var before = _lab.Run(Campaign).Expect(0).Json;

        Assert.Contains("--trace", _lab.Cli("results", _lab.Out, "--folded", "stacks").Expect(2).Stderr);

        // A window of a few milliseconds may hold no tick of kernel time to share out.
        _lab.Environment["STANDIN_FAST"] = null;
        var after = _lab.Run(Campaign, "--trace").Expect(0).Json;
        var again = _lab.Run(Campaign, "--trace").Expect(0);

        Assert.Equal(before["points"].Each<double>("iops"), after["points"].Each<double>("iops"));
        Assert.Equal([1, 1], after["points"].Each<int>("runs"));
        Assert.Equal(after["points"].Each<string>("id"), Traced.Select(run => run.Point.Id));
        Assert.All(Traced, run => Assert.Contains(run.Trace!.Frames, frame => frame.Module == "dm_crypt"));
        Assert.Equal(
            "ping enable disable stop ping enable disable stop",
            string.Join(' ', File.ReadAllLines(_lab.Folder.At("commands")))
        );
        Assert.Null(before["points"]![0]!["kernelTime"]);
        Assert.Contains("dm_crypt", after["points"]![0]!["kernelTime"].Each<string>("module"));
        Assert.Contains(
            "dm_crypt",
            _lab.Cli("compare", _lab.Out, _lab.Out, "--json").Json["points"]![0]!["kernelTime"].Each<string>("module")
        );
        Assert.Contains("in traced runs", _lab.Cli("results", _lab.Out, "--folded", "stacks").Expect(0).Stdout);
        Assert.Equal(
            after["points"].Each<string>("id"),
            File.ReadLines(_lab.Folder.At("stacks")).Select(line => line.Split(';')[0]).Distinct()
        );
        Assert.Contains("Nothing was measured", again.Stderr);
        Assert.Contains("warning: perf lost", File.ReadAllText(Path.Combine(_lab.Out, "log.txt")));
        Assert.False(File.Exists(Leftover));
        Assert.DoesNotContain(Directory.GetFiles(_lab.Out, "*", SearchOption.AllDirectories), file =>
            File.ReadAllText(file).Contains("someone/secret", StringComparison.Ordinal)
        );
    }

    [SkippableTheory]
    [InlineData(
        "Error:\nAccess is limited.\nConsider adjusting /proc/sys/kernel/perf_event_paranoid",
        false,
        "Access is limited. Run as root",
        "--trace"
    )]
    [InlineData("failed to write perf data, error: No space left on device", true, "Free some space", "--retry-failed")]
    [InlineData(null, false, "holds no CPU samples", "--keep-trace")]
    public void A_trace_that_fails_is_tried_once_and_the_campaign_stands_until_a_retry_traces_it(
        string? fault,
        bool late,
        string words,
        string retry
    )
    {
        _lab.Folder.Write(fault is null ? "samples" : "fault", fault ?? "");
        _lab.Folder.Write(late ? "late" : "early", "");

        var failed = _lab.Run(Campaign, "--keep-trace").Expect(0);

        Assert.Contains(words, failed.Stderr);
        Assert.Contains(words, Assert.Single(Traced).TraceFailure);
        Assert.Equal("complete", failed.Json["state"].Text());
        Assert.Equal([1, 1], failed.Json["points"].Each<int>("runs"));
        Assert.Empty(failed.Json["failedRuns"]!.AsArray());
        Assert.False(File.Exists(Leftover));

        File.Delete(_lab.Folder.At("fault"));
        _lab.Folder.Write("samples", PerfScriptTests.Script);
        _lab.Cli("run", "--out", _lab.Out, retry).Expect(0);

        Assert.Equal([false, true, true], Traced.Select(run => run.Counts));
        Assert.Equal(
            ["numaio-000004.perf", "numaio-000005.perf"],
            Directory.GetFiles(Path.Combine(_lab.Out, "traces")).Select(Path.GetFileName).Order()
        );
    }

    [SkippableFact]
    public void Each_command_tries_a_recording_that_fails_once_more()
    {
        _lab.Folder.Write("fault", "No space left on device");

        _lab.Run(Campaign, "--trace").Expect(0);
        var again = _lab.Run(Campaign, "--trace").Expect(0);

        Assert.Equal([false, false], Traced.Select(run => run.Counts));
        Assert.Equal("complete", again.Json["state"].Text());
    }

    [SkippableFact]
    public void A_kill_ends_perf_and_stop_removes_its_file_and_the_campaign_resumes_its_traces()
    {
        _lab.Environment["STANDIN_FAST"] = null;
        using (
            var running = _lab.Start(
                Campaign.Replace("\"repeats\"", "\"trace\": true, \"driveCounts\": 1, \"repeats\"")
            )
        )
        {
            Programs.WaitUntil(() => File.Exists(Leftover), "perf was recording");
            running.Kill();
            running.WaitForExit();
        }

        var perf = $"/proc/{File.ReadAllText(_lab.Folder.At("pid")).Trim()}/cwd";
        Programs.WaitUntil(() => !Directory.Exists(perf), "perf had ended");
        _lab.Cli("stop", _lab.Out).Expect(0);
        Assert.False(File.Exists(Leftover));

        _lab.Cli("run", "--out", _lab.Out).Expect(0);
        Assert.NotNull(Assert.Single(Traced).Trace);
    }

    [SkippableFact]
    public void Compare_prints_the_module_that_got_dearer_and_what_its_margin_leaves_out()
    {
        string Save(string name, double kernel, long port)
        {
            var run = Made.Run([500], kernel: kernel);
            var traced = run.Traced((TracedRecords.Port, port), (TracedRecords.Core, 1800));
            var record = Synthetic.Record(Made.Server, [run, traced]);
            using var results = new ResultsFolder(_lab.Folder.At(name)).Lock();
            results.WriteManifest(record.Manifest);
            results.Add(record.Boots[0]);
            record.Steps.ToList().ForEach(step => results.Commit(step, []));
            results.End(CampaignState.Complete, record.Steps.Count, note: null);
            return _lab.Folder.At(name);
        }

        var text = _lab.Cli("compare", Save("base", 45, 1800), Save("new", 90, 5400)).Stdout;

        Assert.Matches(@"storport\.sys +1\.8 +5\.4 +\+3\.6 ", text);
        Assert.DoesNotContain("ntoskrnl.exe", text);
        Assert.Contains("run-to-run noise", text);
    }

    [SkippableFact]
    public void A_missing_perf_does_not_change_doctors_overall_status()
    {
        var checkup = new Checkup([new("engine", CheckStatus.Pass, "")]).WithTracing("Install perf.");

        Assert.Equal((CheckStatus.Pass, CheckStatus.Warning), (checkup.Status, checkup.Checks[^1].Status));
    }

    [SkippableFact]
    public void Plan_counts_the_traced_runs_and_doctor_says_when_perf_is_missing()
    {
        JsonNode Plan(params string[] more) => _lab.Cli(["plan", "quick", "--json", .. more]).Expect(0).Json;
        Assert.True((double)Plan("--trace")["estimatedSeconds"]! > (double)Plan()["estimatedSeconds"]!);

        _lab.Environment["PATH"] = _lab.Out;
        var check = _lab.Cli("doctor", "--json").Json["checks"]!
            .AsArray()
            .Single(one => one!["id"].Text() == "tracing")!;
        Assert.Equal("warning", check["status"].Text());
        Assert.Contains("Install perf", check["remedy"].Text());
    }
}
