using NumaIo.Model.Reading;

namespace NumaIo.Model.Campaigns;

/// <summary>The keys that say how long, how often and with which engine each point is measured.</summary>
internal static class RunSection
{
    public static Campaign Read(Field root, Campaign campaign) =>
        DurationSection.Read(root["duration"], campaign) with
        {
            WarmupSeconds = root["warmup"].As(CampaignValues.Warmup) ?? campaign.WarmupSeconds,
            Repeats = root["repeats"].As(CampaignValues.Repeats) ?? campaign.Repeats,
            Trace = root["trace"].As(Expect.Boolean) ?? false,
            Engine = root["engine"].As(CampaignValues.Engine),
            ExtraArguments = [.. root["extraArguments"].Items().Select(field => field.Text()).OfType<string>()],
        };
}
