using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Metrics;
using NumaIo.Model.Results;

namespace NumaIo.Tests.Tails;

/// <summary>The count that a percentile needs, and how drives and repeats merge. Every figure is synthetic.</summary>
public class TailTests
{
    [Theory]
    [InlineData(50, 20)]
    [InlineData(90, 100)]
    [InlineData(99, 1_000)]
    [InlineData(99.9, 10_000)]
    [InlineData(99.99, 100_000)]
    [InlineData(99.999, 1_000_000)]
    [InlineData(99.9999, 10_000_000)]
    public void A_percentile_needs_ten_ios_beyond_it(double percentile, long needed)
    {
        var (enough, tooFew) = (Tail.Of(needed, 1, 9, _ => 2), Tail.Of(needed - 1, 1, 9, _ => 2));

        Assert.Equal((2, null, 1, 9), (enough.At(percentile), tooFew.At(percentile), tooFew.Mean, tooFew.Max));
    }

    [Fact]
    public void Without_histograms_a_point_has_its_worst_drive_and_a_drive_its_worst_repeat()
    {
        var point = Point(Run(1, Reads(200_000, 1), Reads(600_000, 2)), Run(2, Reads(200_000, 3), Reads(50_000, 1)));

        var tail = point.LatencyMs!.Read!;
        Assert.Equal(
            (PercentileBasis.WorstDrive, 3, 30, 1_050_000),
            (point.LatencyMs.Basis, tail.P999, tail.Max, tail.Count)
        );
        Assert.Equal((null, 50_000), (tail.P9999, tail.Support));
        Assert.Equal((null, point.MeanLatencyMs!.Mean), (point.LatencyMs.Write, tail.Mean));
        var first = point.Drives[0].LatencyMs!;
        Assert.Equal((PercentileBasis.WorstRun, 3), (first.Basis, first.Read!.P9999));
    }

    [Fact]
    public void Histograms_pool_the_repeats_with_reads_and_writes_apart()
    {
        static RunStep Mixed(int repeat, int slowWrites)
        {
            var reads = LatencyHistogram.From([(100_000, 60_000)]);
            var writes = LatencyHistogram.From([(1_000_000, 60_000 - slowWrites), (50_000_000, slowWrites)]);
            var both = LatencyHistogram.Merge([reads, writes]);
            static Tail Of(LatencyHistogram bins) => Tail.Of((long)bins.Total(), 1, 50, bins.PercentileMs);
            var measured = new Measurement
            {
                Iops = 2000,
                ReadIops = 1000,
                WriteIops = 1000,
                LatencyMs = new(Of(reads), Of(writes), Of(both)),
            };
            return Run(repeat, measured) with { Latency = both, MixedLatency = new(reads, writes) };
        }

        var latencies = Point(Mixed(1, slowWrites: 100), Mixed(2, slowWrites: 1)).LatencyMs!;

        // The first repeat's p99.9 of writes is 50 ms, and neither repeat alone supports p99.99.
        Assert.Equal(PercentileBasis.Histogram, latencies.Basis);
        Assert.Equal((1, 50, null), (latencies.Write!.P999, latencies.Write.P9999, latencies.Write.P99999));
        Assert.Equal((0.1, 0.1, 1), (latencies.Read!.P9999, latencies.All!.P50, latencies.All.P90));
    }

    [Fact]
    public void A_drive_without_latencies_leaves_the_point_without_them()
    {
        var point = Point(Run(1, Reads(200_000, 1), new() { Iops = 5 }));

        Assert.Equal((null, 1), (point.LatencyMs, point.Drives[0].LatencyMs!.Read!.P99));
    }

    [Fact]
    public void A_direction_is_merged_only_when_every_part_tells_it()
    {
        var tail = Tail.Of(1000, 1, 2, _ => 1);
        Latencies? With(Latencies other) => Latencies.Merge([new(tail, null, tail), other], PercentileBasis.WorstDrive);

        Assert.Equal(1000, With(new(null, tail, tail))!.Read!.Count);
        Assert.Null(With(new(null, null, tail))!.Read);
    }

    internal static Measurement Reads(long ios, double ms)
    {
        var tail = Tail.Of(ios, ms / 2, ms * 10, _ => ms);
        return new()
        {
            Iops = ios / 60.0,
            ReadIops = ios / 60.0,
            WriteIops = 0,
            MeanLatencyMs = tail.Mean,
            LatencyMs = new(tail, null, tail),
        };
    }

    internal static RunStep Run(int repeat, params Measurement[] drives)
    {
        var machine = Synthetic.Machine(cores: 256, drives: drives.Length);
        var run = Synthetic.Run(machine, Synthetic.Point(machine, drives.Length), _ => 1, repeat: repeat);
        return run with
        {
            Drives = [.. run.Drives.Zip(drives, (drive, measured) => drive with { Measurement = measured })],
        };
    }

    private static PointSummary Point(params RunStep[] runs) =>
        Assert.Single(CampaignAnalysis.Of(Synthetic.Record(Synthetic.Machine(cores: 256), runs)).Points);
}
