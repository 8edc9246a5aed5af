using NumaIo.Model.Reading;

namespace NumaIo.Model.Campaigns;

/// <summary>The <c>soak</c> key: true, false or an object of settings.</summary>
internal static class SoakSection
{
    private static readonly ValueRule<int> Part = Expect.Seconds(1, 3600);
    private static readonly ValueRule<int> HealthEvery = Expect.Seconds(10, 3600);

    public static Campaign Read(Field root, Campaign campaign) =>
        Settings(root["soak"]) is { } soak
            ? campaign with
            {
                Soak = soak,
                Repeats = root["repeats"].IsPresent ? campaign.Repeats : 1,
            }
            : campaign;

    private static SoakSettings? Settings(Field field)
    {
        var defaults = new SoakSettings();
        if (!field.IsObject)
        {
            const string Fix =
                "Use true, false, or an object such as { \"part\": \"2m\" }. Its length is the \"duration\".";
            return field.As(Expect.Boolean with { Fix = _ => Fix }) == true ? defaults : null;
        }

        var settings = new SoakSettings
        {
            PartSeconds = field["part"].As(Part) ?? defaults.PartSeconds,
            HealthSeconds = field["healthEvery"].As(HealthEvery) ?? defaults.HealthSeconds,
        };
        field.RefuseUnknownKeys();
        return settings;
    }
}
