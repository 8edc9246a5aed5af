using NumaIo.Model.Reading;

namespace NumaIo.Model.Campaigns;

/// <summary><c>duration</c>: a time, or the limits and precision of a run that may stop early.</summary>
internal static class DurationSection
{
    private const int DefaultMinSeconds = 20;
    private const double DefaultPrecisionPercent = 1;

    // The least also catches 0.01 written for 1%, which would never be reached.
    private static readonly ValueRule<double> Precision = Expect.Percent(0.1, 50);

    public static Campaign Read(Field duration, Campaign campaign) =>
        Read(duration) is ({ } seconds, var earlyStop)
            ? campaign with { DurationSeconds = seconds, EarlyStop = earlyStop }
            : campaign;

    public static (int? Seconds, EarlyStop? EarlyStop) Read(Field duration)
    {
        if (!duration.IsObject)
        {
            return (duration.As(CampaignValues.Duration), null);
        }

        var max = duration.Required("max", "\"240s\"").As(CampaignValues.Duration);
        var min = duration["min"].As(CampaignValues.Duration);
        var precision = duration["precision"].As(Precision) ?? DefaultPrecisionPercent;
        if (min > max)
        {
            duration["min"].Refuse($"Use at most the max, {max} s.");
        }

        duration.RefuseUnknownKeys();
        return (max, max is { } longest ? new(Math.Min(min ?? DefaultMinSeconds, longest), precision) : null);
    }
}
