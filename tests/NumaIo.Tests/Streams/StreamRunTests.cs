using System.Text.Json.Nodes;

namespace NumaIo.Tests.Streams;

/// <summary>The executable with the stand-in engine, which gives 10,000 IOPS whatever it is asked.</summary>
public sealed class StreamRunTests : IDisposable
{
    private const string Campaign = $$"""
        { "targets": { "scratchFiles": 2, "size": "1MiB" }, "driveCounts": 2, "oversubscribe": true,
          "warmup": 0, "duration": 1, "repeats": 1, "workloads": {{StreamLab.Both}} }
        """;

    private readonly StandInLab _lab = new();

    public void Dispose() => _lab.Dispose();

    [Fact]
    public void Every_output_has_each_streams_figures()
    {
        var point = _lab.Run(Campaign).Expect(0).Json["points"]![0]!;
        var text = _lab.Cli("results", _lab.Out, "--csv", _lab.Folder.At("points.csv")).Expect(0).Stdout;
        _lab.Cli("results", _lab.Out, "--csv", _lab.Folder.At("drives.csv"), "--by", "drive").Expect(0);
        var report = File.ReadAllText(_lab.Results()["report"].Text());
        IEnumerable<string> Streams(string file) =>
            File.ReadLines(_lab.Folder.At(file)).Select(row => row[(row.LastIndexOf(',') + 1)..]);

        Assert.Equal(["reader", "writer"], point["streams"].Each<string>("name"));
        Assert.Equal((double)point["iops"]!, point["streams"].Each<double>("iops").Sum(), 3);
        Assert.Equal(
            [null, false],
            point["streams"]!.AsArray().Select(stream => (bool?)stream!["drives"]![1]!["rateReached"])
        );
        Assert.Matches(@"writer .* not reached", text);
        Assert.Equal(["stream", "", "reader", "writer"], Streams("points.csv"));
        Assert.Equal(["stream", "", "", "reader", "reader", "writer", "writer"], Streams("drives.csv"));
        Assert.Contains("id=\"streams\"", report);
        Assert.Matches("(?s)class=\"commands\".*(randread|-b4k).*(randwrite|-b16k)", report);
        Assert.Equal(
            2,
            (int)JsonNode.Parse(File.ReadAllText(Path.Combine(_lab.Out, "numaio.json")))!["formatVersion"]!
        );
    }

    [Fact]
    public void Streams_that_never_reach_the_gate_fail_the_run_and_leave_no_process()
    {
        _lab.Environment["STANDIN_FAULT"] = "refuse";
        _lab.Environment["STANDIN_FAULT_AFTER"] = "1";

        var failed = _lab.Run(Campaign).Json["failedRuns"]![0]!;

        Assert.Matches("Stream (reader|writer): .*code 3", failed["reason"].Text());
        _lab.WaitUntilNoEngineIsLeft();
    }
}
