using System.Text.Json.Serialization;
using NumaIo.Model.Machines;
using NumaIo.Model.Metrics;
using NumaIo.Model.Text;

namespace NumaIo.Model.Campaigns;

/// <summary>What a data sheet promises for one model and capacity.</summary>
public sealed record DriveSpec
{
    // A data sheet rounds: 1,920,383,410,176 bytes are sold as 1.92 TB.
    private const double CapacityShare = 0.02;

    public required string Name { get; init; }

    /// <summary>Text that the drive's model contains, apart from letter case, spaces and punctuation. Null for any.</summary>
    public string? Model { get; init; }

    public long? CapacityBytes { get; init; }

    public required IReadOnlyList<Rating> Ratings { get; init; }

    public bool Matches(Target target) =>
        (Model is null || Letters(target.Model ?? "").Contains(Letters(Model), StringComparison.OrdinalIgnoreCase))
        && (
            CapacityBytes is not { } rated
            || (target.SizeBytes is { } size && Math.Abs(size - rated) <= rated * CapacityShare)
        );

    private static string Letters(string text) => string.Concat(text.Where(char.IsLetterOrDigit));
}

/// <summary>One figure of a data sheet, and the workload that it holds for.</summary>
public sealed record Rating
{
    public AccessPattern Pattern { get; init; }

    public int BlockSize { get; init; }

    public int WritePercent { get; init; }

    /// <summary>Threads times depth. Null takes the deepest queue that the campaign runs.</summary>
    public int? TotalQueueDepth { get; init; }

    /// <summary>Null for the whole drive.</summary>
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)]
    public DriveSpan? Span { get; init; }

    /// <summary>The load that a latency is stated at. Null for an unpaced one.</summary>
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)]
    public Rate? Rate { get; init; }

    public Metric Metric { get; init; } = MetricTable.Iops;

    public Quantity Rated { get; init; }

    public double TolerancePercent { get; init; }

    public string? Source { get; init; }

    /// <summary>Workloads with a pace that the rating does not state are given only where no other matches. They are never judged.</summary>
    public IReadOnlyList<Workload> Among(Campaign campaign) =>
        Among(campaign.Workloads.Where(workload => !IsPacedOtherwise(campaign, workload))) is [_, ..] unpaced
            ? unpaced
            : Among(campaign.Workloads);

    public bool IsPacedOtherwise(Campaign campaign, Workload workload) => Rate is null && campaign.Paces(workload);

    /// <summary>Those of a campaign's workloads that this rating speaks of.</summary>
    public IReadOnlyList<Workload> Among(IEnumerable<Workload> workloads)
    {
        var alike = Alike(workloads).ToList();
        var depth = TotalQueueDepth ?? alike.Max(workload => (long?)Depth(workload));
        return alike.FindAll(workload => Depth(workload) == depth);
    }

    /// <summary>The workloads that differ from the rating's in nothing but depth.</summary>
    public IEnumerable<Workload> Alike(IEnumerable<Workload> workloads) =>
        workloads.Where(workload =>
            workload.Streams is null
            && workload.Pattern == Pattern
            && workload.BlockSize == BlockSize
            && workload.WritePercent == WritePercent
            && workload.Span == Span
            && Campaigns.Rate.AreAlike(workload.RateIops, Rate?.IopsAt(BlockSize))
        );

    public string Describe()
    {
        var direction = WritePercent switch
        {
            0 => "reads",
            100 => "writes",
            _ => $"{100 - WritePercent}/{WritePercent} reads and writes",
        };
        string?[] parts =
        [
            $"{Display.Size(BlockSize)} {Pattern.Word()} {direction}",
            Span is { } span ? $"over a {span} span" : null,
            Rate is { } rate ? $"paced to {rate.Describe()}" : null,
            TotalQueueDepth is { } depth ? $"at a total depth of {depth}" : null,
        ];
        return string.Join(' ', parts.OfType<string>());
    }

    public static long Depth(Workload workload) => (long)workload.Threads * workload.QueueDepth;
}
