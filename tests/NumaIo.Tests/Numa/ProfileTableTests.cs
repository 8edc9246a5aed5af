using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Profiles;
using NumaIo.Model.Results;
using NumaIo.Tests.Snapshots;

namespace NumaIo.Tests.Numa;

public class ProfileTableTests
{
    [Theory]
    [InlineData("nps1 nps2 nps4", new[] { 2e6, 1.2e6, 1.6e6 })]
    [InlineData("nps1 nps4", new[] { 2e6, 1.6e6 })]
    public void Imported_profiles_share_a_table_though_only_one_tells_its_placement(string profiles, double[] iops)
    {
        using var temp = new TempFolder();
        foreach (var profile in profiles.Split(' '))
        {
            var reports = Repository.Fixture("failing", "nps-profile-table", profile);
            CommandLine.Run(["import", reports, "--numa-profile", profile, "--out", temp.At("out")]).Expect(0);
        }

        var table = Assert.Single(CommandLine.Run(["results", temp.At("out"), "--json"]).Json["profiles"]!.AsArray())!;

        Assert.Equal(profiles.Split(' '), table["profiles"].Each<string>("numaProfile"));
        Assert.Equal(iops, table["profiles"].Each<double>("iops").Select(value => Math.Round(value)));
        Assert.Equal("nps1, 25.0% above nps4", (string)table["verdict"]!);
        Assert.Contains("placement local under nps1; unknown under", File.ReadAllText(temp.At("out", "report.html")));
    }

    [Fact]
    public void A_profile_with_a_workload_of_its_own_keeps_its_column_and_its_figure()
    {
        var machine = Synthetic.Machine();
        Step Run(string profile, int threads) =>
            Synthetic.Run(
                machine,
                Synthetic.Point(machine, 1, Synthetic.RandomRead with { Threads = threads }, profile),
                _ => 1000
            );

        var tables = ProfileComparison.Of(
            new CampaignFigures(Synthetic.Record(machine, Run("nps1", 2), Run("nps2", 4), Run("nps4", 4)))
        );

        Assert.All(tables, table => Assert.Equal(["nps1", "nps2", "nps4"], table.Profiles));
        Assert.Equal(
            ["nps1", "nps2", "nps4"],
            tables.SelectMany(table => table.Sweeps).Select(sweep => sweep.NumaProfile)
        );
    }
}
