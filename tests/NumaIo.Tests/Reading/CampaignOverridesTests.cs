using NumaIo.Model.Campaigns;
using NumaIo.Model.Text;

namespace NumaIo.Tests.Reading;

public class CampaignOverridesTests
{
    private static readonly Campaign Original = CampaignText.Good(CampaignText.With("""
        "targets": { "scratchFiles": 8, "size": "1g" }, "driveCounts": [1, 2, 4, 8], "numaProfiles": "nps1", "engine": "diskspd"
        """));

    private readonly List<string> problems = [];

    [Fact]
    public void Each_flag_replaces_its_key()
    {
        var flags = new CampaignOverrides { DriveCounts = "4, 1 3", Warmup = "0", Duration = "2m", Repeats = "7", Engine = "FIO", NumaProfiles = "NPS4,ccx" };
        var expected = Original with { DriveCounts = [1, 3, 4], WarmupSeconds = 0, DurationSeconds = 120, Repeats = 7, Engine = EngineKind.Fio, NumaProfiles = ["nps4", "ccx"] };

        Assert.Equal(JsonFormat.Write(expected), JsonFormat.Write(flags.Apply(Original, problems)));
        Assert.Empty(problems);
    }

    [Theory]
    [InlineData(null, 1, 2)]
    [InlineData("8", 8)]
    public void Drives_replace_the_targets_and_drop_only_the_campaigns_own_higher_counts(string? counts, params int[] expected)
    {
        var campaign = new CampaignOverrides { Drives = "S1, s2,S3", DriveCounts = counts }.Apply(Original, problems);

        Assert.Equal(JsonFormat.Write(new TargetChoice { Serials = ["S1", "s2", "S3"] }), JsonFormat.Write(campaign.Targets));
        Assert.Equal(expected, campaign.DriveCounts);
    }

    [Fact]
    public void Each_bad_flag_is_named_and_changes_nothing()
    {
        var flags = new CampaignOverrides { Drives = "", DriveCounts = "0", NumaProfiles = "nps1,NPS1", Warmup = "-1", Duration = "0", Repeats = "many", Engine = "iometer" };

        Assert.Equal(JsonFormat.Write(Original), JsonFormat.Write(flags.Apply(Original, problems)));
        Assert.Equal(["--drives", "--drive-counts", "--numa-profiles", "--warmup", "--duration", "--repeats", "--engine"], problems.Select(problem => problem.Split(':')[0]));
    }
}
