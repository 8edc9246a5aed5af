using NumaIo.Analysis;
using NumaIo.Analysis.Profiles;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Memory;
using NumaIo.Model.Results;
using NumaIo.Reports;

namespace NumaIo.Tests.Applications;

public class ScorecardTests
{
    [Theory]
    [InlineData(80, 3, "nps4 is best for storage, but it is not the best for the rest: nps1 leads on wrf (81 against 101 s).")]
    [InlineData(99, 3, "nps4 is best for storage, but it may not be the best for the rest: nps1 leads on wrf (100 against 101 s, within the noise).")]
    [InlineData(80, 1, "nps4 leads on storage, though not clearly, but it may not be the best for the rest: nps1 leads on wrf (80 against 100 s, from one run).")]
    [InlineData(120, 3, "nps4 is best for storage, and no other profile leads on Triad on all cores; wrf.")]
    public void The_sentence_says_whether_the_storage_winner_wins_the_rest(double secondsUnderNps1, int repeats, string expected) =>
        Assert.Equal(expected, Scorecard.Of(Sweep(secondsUnderNps1, repeats))!.Sentence);

    [Fact]
    public void The_report_has_the_scorecard_and_both_heat_maps_of_each_profile_with_several_nodes()
    {
        var html = HtmlReport.Render(Sweep(80, 3));

        Assert.Contains("it is not the best for the rest", html, StringComparison.Ordinal);
        Assert.Matches("randread-4k, 4 drives \\(IOPS\\).*Triad on all cores.*wrf \\(s\\)", html);
        Assert.Single(html.Split("From the CPUs of node 0 to the memory of node 0: ")[1..]);
        Assert.Contains("best: 81", html, StringComparison.Ordinal);
        Assert.Equal((1, 1), (html.Split("data-name=\"memory-bandwidth-by-node").Length - 1, html.Split("data-name=\"memory-latency-by-node").Length - 1));
        Assert.DoesNotContain("<figure", HtmlReport.Render(Sweep(80, 3), "The library did not load."), StringComparison.Ordinal);
    }

    /// <summary>Synthetic: nps4 has the most IOPS and bandwidth, and takes about 100 s for the application.</summary>
    private static CampaignAnalysis Sweep(double secondsUnderNps1, int repeats)
    {
        var machine = Synthetic.Machine();
        IEnumerable<Step> Under(string profile, int nodes, double iops, double seconds) => Enumerable.Range(0, repeats)
            .SelectMany(n => new Step[]
            {
                Synthetic.Run(machine, Synthetic.Point(machine, 4, numaProfile: profile), _ => iops + n, repeat: n + 1),
                new ApplicationStep { Name = "wrf", NumaProfile = profile, Repeat = n + 1, Score = seconds + n },
            })
            .Append(new MemoryStep { NumaProfile = profile, Result = Memory(nodes) });
        var record = Synthetic.Record(machine, [.. Under("nps1", 1, 300_000, secondsUnderNps1), .. Under("nps4", 4, 400_000, 100)]);
        var wrf = new Application { Name = "wrf", Command = ["wrf.exe"], Score = new("(.*)", "s", HigherIsBetter: false) };
        return CampaignAnalysis.Of(record with { Manifest = record.Manifest with { Campaign = record.Campaign with { NumaProfiles = ["nps1", "nps4"], Applications = [wrf] } } });
    }

    private static MemoryResult Memory(int nodes) => new()
    {
        Instructions = "avx",
        Bandwidth = [new(MemoryScope.Machine, ThreadLayout.PerCore, MemoryOperation.Triad, 64) { Cpus = "0:0-63", ArrayBytes = 1 << 30, Pages = PageCheck.Verified, GbPerSecond = [150 + nodes] }],
        Matrix =
        [
            .. from cpus in Enumerable.Range(0, nodes)
               from memory in Enumerable.Range(0, nodes)
               select memory == 3 ? new NodePair(cpus, memory) : new(cpus, memory) { GbPerSecond = (cpus == memory ? 160 : 120) / nodes, LatencyNs = cpus == memory ? 105 : 130 },
        ],
    };
}
