using NumaIo.Model.Reading;

namespace NumaIo.Model.Campaigns;

/// <summary>The flags of <c>plan</c> and <c>run</c> that replace a campaign's values, as typed. Null is a flag that was not given.</summary>
public sealed record CampaignOverrides
{
    public string? DriveCounts { get; init; }

    public string? Drives { get; init; }

    public string? DriveModel { get; init; }

    public string? Threads { get; init; }

    public string? QueueDepth { get; init; }

    public string? Warmup { get; init; }

    public string? Duration { get; init; }

    public string? Repeats { get; init; }

    public string? Engine { get; init; }

    public string? NumaProfiles { get; init; }

    public bool Purge { get; init; }

    /// <summary>A bad flag adds a problem that names it, and leaves the campaign's own value.</summary>
    public Campaign Apply(Campaign campaign, ICollection<string> problems)
    {
        if (Split(Drives, "--drives", "SERIAL1,SERIAL2", problems) is [_, ..] serials)
        {
            campaign = campaign with
            {
                Targets = new() { Serials = serials },
                DriveCounts = [.. campaign.DriveCounts.Where(count => count <= serials.Count)],
            };
        }

        var counts = Numbers(DriveCounts, "--drive-counts", CampaignValues.DriveCount, problems).Order().ToList();
        var profiles = Split(NumaProfiles, "--numa-profiles", "nps1,nps4", problems)
            .Select(CampaignValues.NumaProfile)
            .ToList();
        return campaign with
        {
            Targets = Targets(campaign.Targets, problems),
            Workloads = Workloads([.. campaign.Workloads.Select(Retimed)], problems),
            DriveCounts = counts.Count > 0 ? counts : campaign.DriveCounts,
            NumaProfiles = profiles.Count > 0 ? profiles : campaign.NumaProfiles,
            WarmupSeconds = One(Warmup, "--warmup", CampaignValues.Warmup, problems) ?? campaign.WarmupSeconds,
            DurationSeconds = One(Duration, "--duration", CampaignValues.Duration, problems)
                ?? campaign.DurationSeconds,
            EarlyStop = Duration is null ? campaign.EarlyStop : null,
            Repeats = One(Repeats, "--repeats", CampaignValues.Repeats, problems) ?? campaign.Repeats,
            Engine = One(Engine, "--engine", CampaignValues.Engine, problems) ?? campaign.Engine,
            Precondition = Purge ? Purging(campaign.Precondition, problems) : campaign.Precondition,
        };
    }

    private static PreconditionSettings? Purging(PreconditionSettings? settings, ICollection<string> problems)
    {
        if (settings is not null)
        {
            return settings with { Purge = true };
        }

        problems.Add(
            "--purge trims the drives before their fill, and this campaign has none. Give it \"precondition\": true, or leave out --purge."
        );
        return null;
    }

    // A flag holds for every workload, as --threads does.
    private Workload Retimed(Workload workload) =>
        workload with
        {
            WarmupSeconds = Warmup is null ? workload.WarmupSeconds : null,
            DurationSeconds = Duration is null ? workload.DurationSeconds : null,
            EarlyStop = Duration is null ? workload.EarlyStop : null,
        };

    private TargetChoice Targets(TargetChoice targets, ICollection<string> problems)
    {
        if (DriveModel is null)
        {
            return targets;
        }

        if (Drives is not null)
        {
            problems.Add("--model and --drives both choose the drives. Give one of them.");
            return targets;
        }

        // An unset variable in a script must not come to mean every drive.
        if (string.IsNullOrWhiteSpace(DriveModel))
        {
            problems.Add("--model: the text is empty. Give a part of the model, as numaio topology shows it.");
            return targets;
        }

        return new() { Model = DriveModel.Trim() };
    }

    private IReadOnlyList<Workload> Workloads(IReadOnlyList<Workload> workloads, ICollection<string> problems)
    {
        var threads = Numbers(Threads, "--threads", CampaignValues.Threads, problems);
        var depths = Numbers(QueueDepth, "--queue-depth", CampaignValues.QueueDepth, problems);
        if (threads.Count + depths.Count == 0)
        {
            return workloads;
        }

        if (workloads.FirstOrDefault(workload => workload.Streams is not null) is { } streamed)
        {
            problems.Add(
                $"--threads and --queue-depth cannot tell the streams of workload {streamed.Name} apart. Set each stream's in the campaign file."
            );
            return workloads;
        }

        var combinations =
            from workload in workloads
            from count in threads.DefaultIfEmpty(workload.Threads)
            from depth in depths.DefaultIfEmpty(workload.QueueDepth)
            select workload with
            {
                Threads = count,
                QueueDepth = depth,
            };
        var distinct = combinations.Distinct().Take(WorkloadSection.MostWorkloads + 1).ToList();
        if (distinct.Count > WorkloadSection.MostWorkloads)
        {
            problems.Add(
                $"--threads and --queue-depth bring the campaign above the limit of {WorkloadSection.MostWorkloads} workloads. Shorten the lists."
            );
            return workloads;
        }

        return distinct;
    }

    // PowerShell turns an array into text with spaces between the items.
    private static List<int> Numbers(string? text, string flag, ValueRule<int> rule, ICollection<string> problems) =>
        [
            .. Split(text?.Replace(' ', ','), flag, "1,2,4", problems)
                .Select(item => rule.Read(item, flag, problems))
                .OfType<int>()
                .Distinct(),
        ];

    private static T? One<T>(string? text, string flag, ValueRule<T> rule, ICollection<string> problems)
        where T : struct => text is null ? null : rule.Read(text, flag, problems);

    private static List<string> Split(string? text, string flag, string example, ICollection<string> problems)
    {
        var items = (text ?? "")
            .Split(',', StringSplitOptions.TrimEntries | StringSplitOptions.RemoveEmptyEntries)
            .GroupBy(item => item, StringComparer.OrdinalIgnoreCase)
            .ToList();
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
