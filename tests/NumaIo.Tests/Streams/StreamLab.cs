using NumaIo.Analysis;
using NumaIo.Engines;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Metrics;
using NumaIo.Model.Points;
using NumaIo.Model.Results;
using NumaIo.Tests.Planning;
using NumaIo.Tests.Reading;

namespace NumaIo.Tests.Streams;

/// <summary>A reader beside a paced writer, really read, planned and added up, with made-up figures and no histograms.</summary>
internal sealed record StreamLab
{
    public const string Reader = """{ "name": "reader", "threads": 1, "queueDepth": 1 }""";

    public const string Writer = """
        { "name": "writer", "writePercent": 100, "blockSize": "16KiB", "threads": 2, "queueDepth": 8, "rate": "100K" }
        """;

    public const string Both = $$"""{ "name": "qos", "streams": [ {{Reader}}, {{Writer}} ] }""";

    public static Machine Machine { get; } = Synthetic.Machine(drives: 2);

    public string Keys { get; init; } = """ "solo": false """;

    public double ReaderIops { get; init; } = 2000;

    /// <summary>Seconds in which the reader of S2 does nothing.</summary>
    public int[] Frozen { get; init; } = [];

    public double WriterIops { get; init; } = 100_000;

    public Campaign Campaign => CampaignText.Good($$"""{ "workloads": {{Both}}, "driveCounts": 2, {{Keys}} }""");

    public CampaignAnalysis Analysis
    {
        get
        {
            var point = Campaign.On(Machine).Points.Single();
            var record = Synthetic.Record(Machine, [.. Enumerable.Range(1, 3).Select(repeat => Run(point, repeat))]);
            return CampaignAnalysis.Of(record with { Manifest = new() { Campaign = Campaign } });
        }
    }

    /// <summary>Every read takes 0.2 ms, and every write 3 ms.</summary>
    public static LoadOutcome Outcome(Load stream, double iops)
    {
        var (writes, ms) = (stream.Workload.Writes, stream.Workload.Writes ? 3 : 0.2);
        var tail = Tail.Of((long)iops * 60, ms, ms, _ => ms);
        var measured = Synthetic.Measurement(stream.Workload, iops) with
        {
            MeanLatencyMs = ms,
            P99LatencyMs = ms,
            LatencyMs = new(writes ? null : tail, writes ? tail : null, tail),
        };
        return new() { Drives = [.. stream.Drives.Select(drive => new DriveResult(drive.Target.Key, measured))] };
    }

    private RunStep Run(Point point, int repeat)
    {
        var load = Load.For(Campaign, point, seed: 0);
        var (reader, writer) = (
            Outcome(load.PerStream()[0], ReaderIops + repeat - 2),
            Outcome(load.PerStream()[1], WriterIops + repeat - 2)
        );
        var second = reader.Drives[1].Measurement!;
        second = second with
        {
            IopsSeries = [.. second.IopsSeries.Select((iops, at) => Frozen.Contains(at) ? 0 : iops)],
        };
        reader = reader with { Drives = [reader.Drives[0], new("S2", second)] };
        var outcome = StreamOutcomes.Combine(load, [reader, writer]);
        return Synthetic.Run(Machine, point, _ => 1, repeat: repeat) with
        {
            Drives = [.. outcome.Drives.Select(drive => drive with { State = DriveState.Steady })],
        };
    }
}
