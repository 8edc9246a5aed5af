using System.IO.Compression;
using System.Text.Json.Nodes;

namespace NumaIo.Tests.Soaks;

public sealed class SoakRunTests : IDisposable
{
    private const string Soak = """
        { "targets": { "scratchFiles": 2, "size": "1MiB" }, "oversubscribe": true, "soak": { "part": 2 },
          "workloads": { "threads": 1 }, "warmup": 0, "duration": 6,
          "validation": { "require": { "longestStall": "5s" } } }
        """;

    private readonly StandInLab _lab = new();

    public void Dispose() => _lab.Dispose();

    [Fact]
    public void A_killed_soak_cannot_pass_until_it_is_resumed_and_then_shows_the_break()
    {
        _lab.Environment["STANDIN_FAULT"] = "hang";
        _lab.Environment["STANDIN_FAULT_AFTER"] = OperatingSystem.IsWindows() ? "2" : "1";
        using (var running = _lab.Start(Soak))
        {
            string Now() => _lab.Cli("results", _lab.Out, "--json").Stdout;
            Programs.WaitUntil(
                () => _lab.Steps.Length == 1 && Now().Contains("part 2 of 3"),
                "the second part has begun",
                60
            );
            running.Kill();
            running.WaitForExit();
        }

        var killed = _lab.Results();
        Assert.Null(killed["progress"]!["liveIops"]);
        Assert.Equal(["inconclusive", "inconclusive"], StallVerdicts(killed));

        _lab.Environment["STANDIN_FAULT"] = null;
        var resumed = _lab.Run(Soak).Expect(0).Json;

        var soak = resumed["soaks"]![0]!;
        Assert.Equal(
            (6, 3, 1),
            ((int)soak["measuredSeconds"]!, (int)soak["parts"]!, (int)resumed["points"]![0]!["runs"]!)
        );
        Assert.True((bool)Assert.Single(soak["breaks"]!.AsArray())!["resumed"]!);
        Assert.Equal(["pass", "pass"], StallVerdicts(resumed));
        using var output = new StreamReader(
            new GZipStream(File.OpenRead(Path.Combine(_lab.Steps[0], "1.stdout.gz")), CompressionMode.Decompress)
        );
        Assert.Contains(OperatingSystem.IsWindows() ? "</Results>" : "\"jobs\"", output.ReadToEnd());
    }

    [Theory]
    [InlineData(0, 0)]
    [InlineData(1, 2)]
    public void A_lost_drive_is_left_out_and_the_other_soaks_to_the_end(int goodParts, int lostAfterSeconds)
    {
        _lab.Environment["STANDIN_FAULT"] = "fail";
        _lab.Environment["STANDIN_FAULT_TARGET"] = "-2.dat";
        _lab.Environment["STANDIN_FAULT_AFTER"] = $"{goodParts * (OperatingSystem.IsWindows() ? 2 : 1)}";

        var run = _lab.Run(Soak);

        Assert.Contains("The soak goes on without", run.Stderr);
        var soak = run.Json["soaks"]![0]!;
        Assert.Equal((6, 3), ((int)soak["measuredSeconds"]!, (int)soak["failedParts"]!));
        Assert.Equal(lostAfterSeconds, (int)soak["drives"]![1]!["measuredSeconds"]!);
        Assert.Contains("-2.dat failed in 3 parts and was left out", Message(run.Json, "soak-incomplete"));
        Assert.Equal(["pass", "inconclusive"], StallVerdicts(run.Json));
        Assert.NotEqual(0, run.ExitCode);
        Assert.Contains("part 3", File.ReadAllText(Path.Combine(_lab.Out, "report.html")));
    }

    [Fact]
    public void A_soak_whose_engine_keeps_failing_says_that_it_ended_early_and_can_go_on()
    {
        _lab.Environment["STANDIN_FAULT"] = "refuse";
        var failed = _lab.Run(Soak);

        Assert.Equal(3, _lab.Steps.Length);
        Assert.Contains("The soak ends early", failed.Stderr);
        Assert.Contains("ended after 0 s of its 6 s", Message(failed.Json, "soak-incomplete"));

        _lab.Environment["STANDIN_FAULT"] = null;
        var soak = _lab.Run(Soak, "--retry-failed").Json["soaks"]![0]!;

        Assert.Equal((6, 3), ((int)soak["measuredSeconds"]!, (int)soak["failedParts"]!));
    }

    private static string Message(JsonNode results, string id) =>
        string.Join(
            '\n',
            results["findings"]!
                .AsArray()
                .Where(finding => (string)finding!["id"]! == id)
                .Select(finding => (string)finding!["message"]!)
        );

    private static List<string> StallVerdicts(JsonNode results) =>
        [
            .. results["verdicts"]!
                .AsArray()
                .Where(verdict => (string)verdict!["requirement"]! == "longest-stall")
                .Select(verdict => (string)verdict!["result"]!),
        ];
}
