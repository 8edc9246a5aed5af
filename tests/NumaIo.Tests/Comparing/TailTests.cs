using MathNet.Numerics.Distributions;
using NumaIo.Analysis;
using NumaIo.Analysis.Comparing;
using NumaIo.Model;
using NumaIo.Model.Machines;
using NumaIo.Model.Metrics;
using NumaIo.Model.Results;
using Xunit.Abstractions;

namespace NumaIo.Tests.Comparing;

public class TailTests(ITestOutputHelper output)
{
    private static readonly Machine Server = Synthetic.Machine(cores: 4, nodes: 1, drives: 1);

    [Theory]
    [InlineData(1, 100_000)]
    [InlineData(3, 100_000)]
    [InlineData(1, 50_000_000)]
    public void A_twenty_fold_tail_warns_and_fails_only_its_gate(int repeats, long ios)
    {
        var (before, after) = (Folder(repeats, () => Reads(ios)), Folder(repeats, () => Reads(ios, 20)));
        var (plain, gated) = (Compare(before, after), Compare(before, after, "p9999"));

        Assert.Equal(ExitCode.Done, plain.ExitCode);
        Assert.Contains(plain.Warnings, warning =>
            warning.Contains("p99.99 latency")
            && warning.Contains("from 33 ms to 660 ms")
            && warning.EndsWith("--gate iops,p9999.", StringComparison.Ordinal)
        );
        Assert.Equal((ExitCode.CheckFailed, true), (gated.ExitCode, gated.Different));
        Assert.DoesNotContain("Noise is unknown", gated.Summary);
        Assert.DoesNotContain(gated.Warnings, warning => warning.Contains("--gate"));
        Assert.Equal(ExitCode.CheckFailed, Compare(before, after, "readP9999").ExitCode);
        Assert.Equal(ExitCode.Done, Compare(before, after, "p999").ExitCode);
        Assert.Empty(Compare(after, before).WorseTails);
    }

    [Theory]
    [InlineData(100_000, 5, ExitCode.Inconclusive)]
    [InlineData(50_000_000, 5, ExitCode.CheckFailed)]
    [InlineData(50_000_000, 2, ExitCode.Inconclusive)]
    public void Without_repeats_a_thin_percentile_must_rise_further(long ios, double times, ExitCode exit) =>
        Assert.Equal(exit, Compare(Folder(1, () => Reads(ios)), Folder(1, () => Reads(ios, times)), "p9999").ExitCode);

    [Theory]
    [InlineData(1, false)]
    [InlineData(2, true)]
    public void A_tail_must_rise_in_most_repeats(int ofThree, bool warns)
    {
        var after = Record(
            Enumerable.Range(1, 3).Select(repeat => Run(repeat, Reads(100_000, repeat <= ofThree ? 20 : 1)))
        );

        Assert.Equal(warns, Compare(Folder(3, () => Reads(100_000)), after).WorseTails.Any());
    }

    [Theory]
    [InlineData(2, 80, false)]
    [InlineData(300, 900, false)]
    [InlineData(40, 8000, true)]
    public void The_maximum_warns_only_of_a_freeze(double before, double after, bool warns)
    {
        CampaignAnalysis With(double max) => Folder(1, () => OfReads(Tail.Of(1_000_000, 0.1, max, _ => 1)));

        Assert.Equal(warns, Compare(With(before), With(after)).WorseTails.Any());
    }

    [Theory]
    [InlineData(
        "iops,p9999",
        60_000,
        "In the new folder, p99.99 latency needs 100,000 I/Os, and a run gave 60,000. At 1,000 I/Os a second, run for at least 1 min 50 s."
    )]
    [InlineData("max", 0, "The runs of the new folder gave no max latency.")]
    public void A_gate_that_one_point_of_two_lacks_does_not_pass(string gates, long ios, string reason)
    {
        var before = Record([Run(1, Reads(1_000_000)), Run(1, Reads(1_000_000), threads: 2)]);
        var after = Record([Run(1, Reads(1_000_000)), Run(1, ios == 0 ? null : Reads(ios), threads: 2)]);
        var comparison = Compare(before, after, gates);

        Assert.Equal(ExitCode.Inconclusive, comparison.ExitCode);
        Assert.Equal(reason, Assert.Single(comparison.Unjudged).Reason);
        Assert.Contains(reason, comparison.Summary);
        Assert.Equal(ExitCode.Done, Compare(before, after).ExitCode);
    }

    [Fact]
    public void The_p99_gate_keeps_its_exit_code_on_too_few_ios_and_warns()
    {
        var few = Folder(1, () => Reads(600));
        var comparison = Compare(few, few, "p99");

        Assert.Equal(ExitCode.Done, comparison.ExitCode);
        Assert.Contains(comparison.Warnings, warning => warning.Contains("needs 1,000 I/Os, and a run gave 600"));
    }

    [Fact]
    public void A_write_gate_passes_over_points_that_only_read_but_needs_one_that_writes()
    {
        var tail = Reads(1_000_000).All;
        var both = Record([Run(1, OfReads(tail)), Run(1, new(null, tail, tail), threads: 2, writePercent: 100)]);
        var reads = Folder(1, () => OfReads(tail));

        Assert.Equal(ExitCode.Done, Compare(both, both, "writeP99").ExitCode);
        Assert.Equal(ExitCode.Inconclusive, Compare(reads, reads, "writeP99").ExitCode);
    }

    [Fact]
    public void The_consistency_gate_fails_a_drive_that_began_to_dip()
    {
        CampaignAnalysis Dipping(double iops) =>
            Record(
                Enumerable
                    .Range(1, 3)
                    .Select(repeat =>
                        Run(repeat, null, change: measured =>
                            measured with
                            {
                                IopsSeries = [.. measured.IopsSeries.Skip(1), iops + repeat],
                            }
                        )
                    )
            );

        Assert.Equal(ExitCode.Done, Compare(Dipping(95e3), Dipping(40e3)).ExitCode);
        Assert.Equal(ExitCode.CheckFailed, Compare(Dipping(95e3), Dipping(40e3), "consistency").ExitCode);
        Assert.Equal(ExitCode.Done, Compare(Dipping(40e3), Dipping(95e3), "consistency").ExitCode);
    }

    [Theory]
    [InlineData(1, 0.03)]
    [InlineData(3, 0.002)]
    public void Equal_systems_with_noisy_tails_seldom_draw_a_warning(int repeats, double most)
    {
        const int Trials = 500;
        var random = new Random(16);
        var share =
            Enumerable
                .Range(0, Trials)
                .Count(trial =>
                {
                    var ios = (long)Math.Pow(10, 5 + (trial % 4));
                    return Compare(Folder(repeats, () => Noisy(random, ios)), Folder(repeats, () => Noisy(random, ios)))
                        .WorseTails.Any();
                }) / (double)Trials;

        output.WriteLine($"{share:P1} of {Trials}");
        Assert.InRange(share, 0, most);
    }

    // Each percentile is 20% noisy. The host also pauses 60 times, for 1 ms or far longer, and each pause delays all 128 I/Os in flight.
    private static Latencies Noisy(Random random, long ios)
    {
        var pauses = Pareto.Samples(random, 1, 1.5).Take(60).OrderDescending().ToList();
        var noise = LogNormal.Sample(random, 0, 0.2);
        double? At(double rank)
        {
            var beyond = 1 - (rank / 100);
            return Math.Max(-0.1 * Math.Log(beyond) * noise, pauses.ElementAtOrDefault((int)(ios * beyond / 128)));
        }

        return OfReads(Tail.Of(ios, 0.1, pauses[0], At));
    }

    private static Latencies Reads(long ios, double times = 1) => OfReads(Tail.Of(ios, 0.1, 700, rank => rank switch
                {
                    < 99.99 => 1,
                    99.99 => 33 * times,
                    _ => 700,
                }));

    private static Latencies OfReads(Tail? tail) => new(tail, null, tail);

    private static RunStep Run(
        int repeat,
        Latencies? tails,
        int threads = 4,
        int writePercent = 0,
        Func<Measurement, Measurement>? change = null
    )
    {
        var point = Synthetic.Point(
            Server,
            1,
            Synthetic.RandomRead with
            {
                Threads = threads,
                WritePercent = writePercent,
            }
        );
        var run = Synthetic.Run(Server, point, _ => 100_000, repeat: repeat);
        var measured = run.Drives[0].Measurement! with { LatencyMs = tails };
        return run with { Drives = [run.Drives[0] with { Measurement = change?.Invoke(measured) ?? measured }] };
    }

    private static CampaignAnalysis Folder(int repeats, Func<Latencies> tails) =>
        Record(Enumerable.Range(1, repeats).Select(repeat => Run(repeat, tails())));

    private static CampaignAnalysis Record(IEnumerable<RunStep> runs) =>
        CampaignAnalysis.Of(Synthetic.Record(Server, [.. runs]));

    private static Comparison Compare(CampaignAnalysis before, CampaignAnalysis after, string? gates = null) =>
        Comparison.Of(before, after, Limits.Parse(null, gates));
}
