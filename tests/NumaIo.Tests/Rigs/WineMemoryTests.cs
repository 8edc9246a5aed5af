using static NumaIo.Tests.Applications.ApplicationCampaigns;

namespace NumaIo.Tests.Rigs;

/// <summary>Memory and applications in the win-x64 build.</summary>
[Collection(Rig.Name)]
[Trait("Category", Rig.Name)]
public sealed class WineMemoryTests(Wine wine) : IDisposable
{
    private readonly TempFolder _folder = new();

    [SkippableFact]
    public void Memory_is_measured_and_its_pages_are_checked()
    {
        var memory = wine.Cli(_folder, ["memory", "--array-size", "1MiB", "--seconds", "0.005", "--json"])
            .Expect(0)
            .Json;

        var figures = memory["bandwidth"]!.AsArray().Concat(memory["matrix"]!.AsArray()).ToList();
        Assert.Empty(memory["skipped"]!.AsArray());
        Assert.All(figures, figure =>
            Assert.Equal((true, "verified"), ((double)figure!["gbPerSecond"]! > 0, (string?)figure["pages"]))
        );
        Assert.True((double)memory["localLatencyNs"]! > 0);
    }

    [SkippableFact]
    public void Applications_score_fail_and_time_out()
    {
        var standInPath = Wine.WindowsPath(Published.WindowsStandIn);
        _folder.Write(
            "campaign.json",
            With(
                App("scores", ["cmd.exe", "/c", "echo", "score=42", ">", "out.txt"], file: "out.txt"),
                App("pinned", ["cmd.exe", "/c", "echo", "score=42"], "node"),
                App("fails", ["cmd.exe", "/c", "echo no licence& exit 3"]),
                App(
                    "hangs",
                    ["cmd.exe", "/c", "echo", "waiting&", "set", "STANDIN_FAULT=stall&", standInPath, "target"],
                    timeout: 10
                )
            )
        );
        Dictionary<string, string?> standIn = new() { ["STANDIN_FAST"] = "1", ["NUMAIO_DISKSPD"] = standInPath };

        var results = wine.Cli(_folder, ["run", "campaign.json", "--out", "out", "--allow-commands", "--json"], standIn)
            .Expect(1)
            .Json;

        Assert.Equal(42, (double?)results.Named("scores")["score"]);
        Assert.Equal(42, (double?)results.Named("pinned")["score"]);
        Assert.Equal("It ended with exit code 3. no licence", results.FailureOf("fails"));
        Assert.Matches("time-out of 10 s.* waiting", results.FailureOf("hangs"));
        Programs.WaitUntil(
            () => Wine.Count(Published.WindowsStandIn) == 0,
            "the grandchild has ended",
            timeoutSeconds: 10
        );
    }

    public void Dispose() => _folder.Dispose();
}
