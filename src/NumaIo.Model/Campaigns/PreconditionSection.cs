using NumaIo.Model.Reading;

namespace NumaIo.Model.Campaigns;

/// <summary>The <c>precondition</c> key: true, false or an object of settings.</summary>
internal static class PreconditionSection
{
    private const int MostRounds = 1000;
    private const int MostPasses = 100;

    public static Campaign Read(Field root, Campaign campaign)
    {
        var field = root["precondition"];
        var defaults = new PreconditionSettings();
        if (!field.IsObject)
        {
            var wanted = field.As(
                Expect.Boolean with
                {
                    Fix = _ => "Use true, false, or an object such as { \"roundTime\": \"5m\" }.",
                }
            );
            return campaign with { Precondition = wanted == true ? defaults : null };
        }

        var settings = new PreconditionSettings
        {
            RoundSeconds = field["roundTime"].As(CampaignValues.Duration),
            MaxRounds = field["maxRounds"].As(Expect.Whole(PreconditionSettings.SteadyRounds, MostRounds))
                ?? defaults.MaxRounds,
            MaxIdleSeconds = field["maxIdle"].As(CampaignValues.Warmup) ?? defaults.MaxIdleSeconds,
            RandomPasses = field["randomPasses"].As(Expect.Number(0, MostPasses)) ?? defaults.RandomPasses,
            Purge = field["purge"].As(Expect.Boolean) ?? false,
        };
        field.RefuseUnknownKeys();
        return campaign with { Precondition = settings };
    }
}
