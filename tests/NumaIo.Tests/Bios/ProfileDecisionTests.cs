using NumaIo.Analysis;
using NumaIo.Analysis.Profiles;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Numa;
using NumaIo.Model.Results;
using NumaIo.Planning.Points;
using NumaIo.Planning.Scheduling;

namespace NumaIo.Tests.Bios;

public class ProfileDecisionTests
{
    private static readonly Campaign Campaign = new()
    {
        Name = "sweep",
        Workloads = [Synthetic.RandomRead],
        NumaProfiles = ["nps1", "nps2"],
    };

    [Theory]
    [InlineData("1", null, "nps1")]
    [InlineData("2", null, "nps2")]
    [InlineData("4", null, null)]
    [InlineData("Auto", null, null)]
    [InlineData("Auto", "nps2", "nps2")]
    [InlineData("1", "nps2", null)]
    public void The_bmc_settles_what_server_2019_hides_but_never_against_the_topology(
        string nps,
        string? claimed,
        string? expected
    )
    {
        var split = Synthetic.Machine(cores: 128, nodes: 2);
        var bios = new BiosState(
            BiosVendor.Dell,
            new Dictionary<string, string> { ["NumaNodesPerSocket"] = nps, ["CcxAsNumaDomain"] = "Disabled" }
        );
        var choice = ProfileChoice.For(
            Campaign,
            split with
            {
                Host = split.Host with { OsBuild = 17763 },
            },
            NumaProfiles.BuiltIn,
            claimed,
            bios
        );
        Assert.Equal((expected, expected is null), (choice.Name, choice.RunProblems.Count + choice.Problems.Count > 0));
    }

    [Theory]
    [InlineData(null, 2)]
    [InlineData("a boot id that never changes", 3)]
    public void A_profile_that_never_takes_ends_after_a_few_restarts(string? bootId, int restarts)
    {
        var machine = Synthetic.Machine();
        var now = new Situation(
            Campaign with
            {
                NumaProfiles = ["nps1"],
            },
            machine with
            {
                Host = machine.Host with { BootId = bootId },
            },
            new Plan { NumaProfile = "nps4" }
        );
        void Record(BiosStep? step) =>
            now = step is null
                ? now
                : now with
                {
                    Earlier = [.. now.Earlier, step with { Number = now.Earlier.Count + 1 }],
                };
        while (now.Earlier.Count < 100 && new BiosHistory(now.History).Next(now, []) is { } next)
        {
            Record(next);
            Record(
                next.Action switch
                {
                    BiosAction.Stage => next with { Action = BiosAction.Restart, BootId = bootId },
                    BiosAction.Restore => new() { Action = BiosAction.Restored },
                    _ => null,
                }
            );
            Record(new BiosHistory(now.History).Review(now));
        }

        var actions = now.History.OfType<BiosStep>().Select(step => step.Action).ToList();
        Assert.Equal(restarts, actions.Count(action => action == BiosAction.Restart));
        Assert.Equal([BiosAction.GaveUp, BiosAction.Restore, BiosAction.Restored], actions[^3..]);
    }

    [Fact]
    public void Another_profile_cannot_be_claimed_without_a_restart()
    {
        var machine = Synthetic.Machine();
        machine = machine with { Host = machine.Host with { BootId = "same" } };
        var record = Synthetic.Record(machine, Synthetic.Run(machine, Synthetic.Point(machine, 1), _ => 1000));
        record = record with
        {
            Manifest = new() { Campaign = Campaign },
            Boots = [record.Boots[0] with { NumaProfile = "nps1" }],
        };
        Assert.Contains(
            "has not restarted",
            SetupChanges.Since(record, record.Boots[0] with { NumaProfile = "nps2" }, workRemains: true).Single(),
            StringComparison.Ordinal
        );
    }

    [Theory]
    [InlineData(new[] { 990.0, 1000, 1010 }, new[] { 1190.0, 1200, 1210 }, "nps2, 20.0% above nps1")]
    [InlineData(
        new[] { 900.0, 1000, 1100 },
        new[] { 1100.0, 1200, 1300 },
        "no clear winner (nps2 leads by 20.0%, but the intervals overlap)"
    )]
    [InlineData(new[] { 2000.0 }, new[] { 1000.0 }, "nps1 leads nps2 by 100.0%; noise is unknown with one run")]
    [InlineData(new[] { 1000.1 }, new[] { 1000.0 }, "no clear winner (nps1 and nps2 are level)")]
    [InlineData(new[] { 1000.1, 1000.1 }, new[] { 1000.0, 1000 }, "no clear winner (nps1 and nps2 are level)")]
    public void A_profile_wins_only_when_the_intervals_part(double[] nps1, double[] nps2, string verdict)
    {
        var machine = Synthetic.Machine();
        IEnumerable<Step> Runs(string profile, double[] iops) =>
            iops.Select(
                (value, repeat) =>
                    Synthetic.Run(
                        machine,
                        Synthetic.Point(machine, 1, numaProfile: profile),
                        _ => value,
                        repeat: repeat + 1
                    )
            );
        var analysis = CampaignAnalysis.Of(Synthetic.Record(machine, [.. Runs("nps1", nps1), .. Runs("nps2", nps2)]));
        Assert.Equal(verdict, ProfileComparison.Of(analysis).Single().Counts.Single().Verdict);
    }
}
