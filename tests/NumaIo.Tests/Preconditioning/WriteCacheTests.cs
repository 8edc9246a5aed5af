using NumaIo.Analysis;
using NumaIo.Analysis.Comparing;
using NumaIo.Analysis.Preconditioning;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Planning.Scheduling;
using NumaIo.Tests.Planning;
using NumaIo.Tests.Reading;

namespace NumaIo.Tests.Preconditioning;

public class WriteCacheTests
{
    private static readonly CampaignRecord Measured = new Rehearsal(
        CampaignText.Good("""{ "precondition": true, "repeats": 1, "workloads": [ { "name": "r" } ] }""")
    )
        .Go()
        .Record;

    [Fact]
    public void A_change_is_listed_by_compare_and_refuses_a_resume()
    {
        var (before, after) = (With(WriteCache.Enabled), With(WriteCache.Disabled));

        Assert.Equal([new("drive write cache", "enabled", "disabled")], Differences(before, after));
        Assert.Contains("the write cache of S1 was enabled and is now disabled", Resuming(before, after));
        Assert.All(PreconditionRecord.Of(after)!.Fills, fill => Assert.Equal(WriteCache.Disabled, fill.WriteCache));
    }

    [Fact]
    public void A_folder_that_did_not_record_it_shows_no_change()
    {
        var (before, after) = (With(null), With(WriteCache.Enabled));

        Assert.Empty(Differences(before, after));
        Assert.Empty(Resuming(before, after));
    }

    private static List<SetupDifference> Differences(CampaignRecord before, CampaignRecord after) =>
        SetupDifference.Between(CampaignAnalysis.Of(before), CampaignAnalysis.Of(after));

    private static IReadOnlyList<string> Resuming(CampaignRecord before, CampaignRecord after) =>
        SetupChanges.Since(before, after.LastBoot!, workRemains: true);

    private static CampaignRecord With(WriteCache? cache) =>
        Measured with
        {
            Manifest = Measured.Manifest with { DriveOrder = ["S1", "S2"] },
            Boots =
            [
                Measured.LastBoot! with
                {
                    Machine = Measured.LastBoot!.Machine.WithDrives(drive => drive with { WriteCache = cache }),
                },
            ],
        };
}
