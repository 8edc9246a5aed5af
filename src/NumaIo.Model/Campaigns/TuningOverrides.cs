using NumaIo.Model.Metrics;
using NumaIo.Model.Reading;

namespace NumaIo.Model.Campaigns;

/// <summary>The flags of <c>tune</c>, which turn a campaign into a search.</summary>
public sealed record TuningOverrides
{
    // Within a latency limit the user asks for the most IOPS, so only what noise would hide is traded for cores.
    private const double TargetWithinLatency = 98;

    public string? Target { get; init; }

    public string? MaxP99 { get; init; }

    public int? BudgetSeconds { get; init; }

    /// <summary>Whether a flag gave the workloads their threads, which are then the ones to try.</summary>
    public bool HasThreads { get; init; }

    public bool HasDepths { get; init; }

    public Campaign Apply(Campaign campaign, ICollection<string> problems)
    {
        if (campaign.Workloads.FirstOrDefault(workload => workload.Streams is not null) is { } streamed)
        {
            problems.Add(
                $"Workload {streamed.Name} has streams, and tune searches the threads and depth of one load. Remove it, or give its streams lists and use numaio run."
            );
        }

        var tuning = Settings(campaign, problems);
        var placements = campaign.Placements.Where(placement => placement != Placement.EachNode);
        var workloads = campaign.Workloads.Select(workload =>
            workload with
            {
                Threads = tuning.Threads[0],
                QueueDepth = tuning.QueueDepths[^1],
            }
        );
        return campaign with
        {
            Tuning = tuning,
            Workloads = [.. workloads.DistinctBy(workload => workload with { Name = "" })],
            Placements = [.. placements.DefaultIfEmpty(Placement.Local)],
            Solo = false,
            Validation = null,
            Memory = false,
            Applications = [],
        };
    }

    private TuningSettings Settings(Campaign campaign, ICollection<string> problems)
    {
        var held = campaign.Tuning ?? (MaxP99 is null ? new() : new() { TargetPercent = TargetWithinLatency });
        var target = Target is null ? null : Expect.Percent(10).Read(Target, "--target", problems);
        var latency = MaxP99 is null ? null : Quantity.Rule(MetricTable.P99).Read(MaxP99, "--max-p99", problems);
        List<int> Values(Func<Workload, int> value) => [.. campaign.Workloads.Select(value).Distinct().Order()];
        return new()
        {
            Threads = HasThreads ? Values(workload => workload.Threads) : held.Threads,
            QueueDepths = HasDepths ? Values(workload => workload.QueueDepth) : held.QueueDepths,
            TargetPercent = target ?? held.TargetPercent,
            MaxP99Ms = latency?.Value / latency?.InThisUnit(1, MetricUnit.Milliseconds) ?? held.MaxP99Ms,
            BudgetSeconds = BudgetSeconds ?? held.BudgetSeconds,
        };
    }
}
