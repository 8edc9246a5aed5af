using NumaIo.Model.Reading;

namespace NumaIo.Model.Campaigns;

/// <summary>The flags of <c>plan</c> and <c>run</c> that replace a campaign's values, as typed. Null is a flag that was not given.</summary>
public sealed record CampaignOverrides
{
    public string? DriveCounts { get; init; }

    public string? Drives { get; init; }

    public string? Warmup { get; init; }

    public string? Duration { get; init; }

    public string? Repeats { get; init; }

    public string? Engine { get; init; }

    public string? NumaProfiles { get; init; }

    /// <summary>A bad flag adds a problem that names it, and leaves the campaign's own value.</summary>
    public Campaign Apply(Campaign campaign, ICollection<string> problems)
    {
        if (Split(Drives, "--drives", "SERIAL1,SERIAL2", problems) is [_, ..] serials)
        {
            campaign = campaign with { Targets = new() { Serials = serials }, DriveCounts = [.. campaign.DriveCounts.Where(count => count <= serials.Count)] };
        }

        // PowerShell turns an array into text with spaces between the items.
        var counts = Split(DriveCounts?.Replace(' ', ','), "--drive-counts", "1,2,4", problems)
            .Select(text => CampaignValues.DriveCount.Read(text, "--drive-counts", problems)).OfType<int>().Distinct().Order().ToList();
        var profiles = Split(NumaProfiles, "--numa-profiles", "nps1,nps4", problems).Select(CampaignValues.NumaProfile).ToList();
        return campaign with
        {
            DriveCounts = counts.Count > 0 ? counts : campaign.DriveCounts,
            NumaProfiles = profiles.Count > 0 ? profiles : campaign.NumaProfiles,
            WarmupSeconds = One(Warmup, "--warmup", CampaignValues.Warmup, problems) ?? campaign.WarmupSeconds,
            DurationSeconds = One(Duration, "--duration", CampaignValues.Duration, problems) ?? campaign.DurationSeconds,
            EarlyStop = Duration is null ? campaign.EarlyStop : null,
            Repeats = One(Repeats, "--repeats", CampaignValues.Repeats, problems) ?? campaign.Repeats,
            Engine = One(Engine, "--engine", CampaignValues.Engine, problems) ?? campaign.Engine,
        };
    }

    private static T? One<T>(string? text, string flag, ValueRule<T> rule, ICollection<string> problems)
        where T : struct => text is null ? null : rule.Read(text, flag, problems);

    private static List<string> Split(string? text, string flag, string example, ICollection<string> problems)
    {
        var items = (text ?? "").Split(',', StringSplitOptions.TrimEntries | StringSplitOptions.RemoveEmptyEntries)
            .GroupBy(item => item, StringComparer.OrdinalIgnoreCase).ToList();
        if (text is not null && items.Count == 0)
        {
            problems.Add($"{flag}: the list is empty. Give one or more values, such as {flag} {example}.");
        }

        foreach (var repeated in items.Where(item => item.Count() > 1))
        {
            problems.Add($"{flag}: {Excerpt.Quoted(repeated.Key)} is given more than once. Give it once.");
        }

        return [.. items.Select(item => item.Key)];
    }
}
