using NumaIo.Model.Reading;

namespace NumaIo.Model.Campaigns;

/// <summary>The keys that say which drive counts, NUMA profiles and placements to sweep.</summary>
internal static class SweepSection
{
    public static Campaign Read(Field root, Campaign campaign) => campaign with
    {
        DriveCounts = [.. root["driveCounts"].Distinct(CampaignValues.DriveCount).Order()],
        DriveOrder = root["driveOrder"].As(Expect.Word<DriveOrder>()) ?? campaign.DriveOrder,
        NumaProfiles = root["numaProfiles"].Distinct(field => field.Text() is { } text ? CampaignValues.NumaProfile(text) : null, StringComparer.Ordinal),
        Smt = root["smt"].As(Expect.Boolean),
        Placements = root["placements"].Distinct(Expect.Word(except: Placement.Unknown)) is { Count: > 0 } placements ? placements : campaign.Placements,
        Oversubscribe = root["oversubscribe"].As(Expect.Boolean) ?? campaign.Oversubscribe,
        Solo = root["solo"].As(Expect.Boolean) ?? campaign.Solo,
    };
}
