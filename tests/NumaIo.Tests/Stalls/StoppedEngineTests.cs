using System.Diagnostics;
using System.Text.Json.Nodes;
using NumaIo.Tests.Rigs;
using Xunit.Abstractions;

namespace NumaIo.Tests.Stalls;

/// <summary>The real engines, stopped by a signal in mid-run.</summary>
[Collection(Rig.Name)]
[Trait("Category", Rig.Name)]
public sealed class StoppedEngineTests(Wine wine, ITestOutputHelper output) : IDisposable
{
    private readonly TempFolder _folder = new();

    [SkippableTheory]
    [InlineData("fio")]
    [InlineData("diskspd")]
    public void Stopping_the_engine_for_3_s_of_20_draws_a_stall(string engine)
    {
        var results = Stopped(engine, duration: 20, after: 8, seconds: 3);

        Assert.InRange((double)results["points"]![0]!["drives"]![0]!["longestStallSeconds"]!, 2.5, 4.5);
        Assert.Equal(0, (double)results["points"]![0]!["drives"]![0]!["consistencyPercent"]!);
        Assert.Contains("stall", results["findings"].Each<string>("id"));
    }

    [SkippableTheory]
    [InlineData("fio")]
    [InlineData("diskspd")]
    public void A_run_that_is_stopped_past_its_end_counts_and_shows_the_whole_stall(string engine)
    {
        var results = Stopped(engine, duration: 5, after: 4, seconds: 6);

        Assert.Empty(results["failedRuns"]!.AsArray());
        Assert.InRange((double)results["points"]![0]!["longestStallSeconds"]!, 4.5, 7.5);
    }

    [SkippableTheory]
    [InlineData("fio", "\"--thinktime=2500ms\", \"--thinktime_blocks=500\"")]
    [InlineData("fio", "\"--rate=1500\"")]
    [InlineData("diskspd", "\"-j2500\", \"-i500\"")]
    public void A_run_that_is_merely_paced_has_empty_seconds_and_no_stall(string engine, string arguments)
    {
        using var numaio = Start(engine, duration: 6, arguments);
        var results = Results(numaio);

        Assert.Equal(0, (double)results["points"]![0]!["consistencyPercent"]!);
        Assert.DoesNotContain("stall", results["findings"].Each<string>("id"));
    }

    public void Dispose() => _folder.Dispose();

    private JsonNode Stopped(string engine, int duration, double after, double seconds)
    {
        using var numaio = Start(engine, duration);
        string? pid = null;
        Programs.WaitUntil(
            () => (pid = Find(engine == "fio" ? $"--runtime={duration}" : $"-d{duration}")) is not null,
            "the engine has started"
        );
        Thread.Sleep(TimeSpan.FromSeconds(after));
        Signal("STOP", pid!);
        Thread.Sleep(TimeSpan.FromSeconds(seconds));
        Signal("CONT", pid!);
        return Results(numaio);
    }

    private Process Start(string engine, int duration, string arguments = "")
    {
        Skip.IfNot(OperatingSystem.IsLinux(), "It stops a process by a signal, and runs fio, so it needs Linux.");
        _folder.Write(
            "stall.json",
            $$"""
            { "targets": { "scratchFiles": 1, "size": "4MiB" }, "oversubscribe": true, "extraArguments": [{{arguments}}],
              "workloads": { "threads": 1, "queueDepth": 1 }, "warmup": 1, "duration": {{duration}}, "repeats": 1 }
            """
        );
        string[] run = ["run", "stall.json", "--out", "out", "--json"];
        if (engine == "fio")
        {
            Skip.If(Programs.Find("fio") is null, "fio is not installed. scripts/test.sh installs it.");
            return Programs.Start(Programs.NumaIo, run, folder: _folder.Root);
        }

        var diskSpd = Environment.GetEnvironmentVariable("NUMAIO_DISKSPD");
        Skip.If(string.IsNullOrEmpty(diskSpd), "NUMAIO_DISKSPD is not set. Point it at Microsoft's diskspd.exe.");
        return wine.StartCli(_folder, run, new() { ["NUMAIO_DISKSPD"] = Wine.WindowsPath(diskSpd) });
    }

    private JsonNode Results(Process numaio)
    {
        var results = Programs.Finish(numaio).Expect(0).Json;
        output.WriteLine(string.Join('\n', results["findings"].Each<string>("message")));
        return results;
    }

    // Only this test's own engine has a target in its folder.
    private string? Find(string argument) =>
        Directory
            .EnumerateDirectories("/proc")
            .Where(process =>
                Wine.ReadOrEmpty(process, "cmdline") is var command
                && command.Split('\0').Contains(argument)
                && command.Contains(Path.GetFileName(_folder.Root), StringComparison.Ordinal)
            )
            .Select(Path.GetFileName)
            .FirstOrDefault();

    private static void Signal(string name, string pid) => Programs.Run("sh", ["-c", $"kill -{name} {pid}"]).Expect(0);
}
