using System.Text.Json.Serialization;
using NumaIo.Model.Machines;
using NumaIo.Model.Metrics;

namespace NumaIo.Model.Campaigns;

/// <summary>What the drives must achieve. The specs are kept whole, so that a results folder is judged alike anywhere.</summary>
public sealed record ValidationSettings
{
    /// <summary>Files and built-in names that have yet to be read into <see cref="Specs"/>.</summary>
    [JsonIgnore]
    public IReadOnlyList<string> SpecNames { get; init; } = [];

    public IReadOnlyList<DriveSpec> Specs { get; init; } = [];

    /// <summary>False when the campaign names no specs, and so takes whichever built-in ones match.</summary>
    public bool Named { get; init; }

    /// <summary>Leaves out the ratings that no workload matches, which would otherwise be inconclusive.</summary>
    public bool OnlyMeasured { get; init; }

    /// <summary>Adds a workload for each rating that has none. A results folder holds the campaign with them added.</summary>
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingDefault)]
    public bool AddWorkloads { get; init; }

    /// <summary>True when these specs are not the ones that the folder holds.</summary>
    [JsonIgnore]
    public bool Rejudged { get; init; }

    public IReadOnlyList<Requirement> Requirements { get; init; } = [];

    /// <summary>The others are controls.</summary>
    public static Placement JudgedPlacement(Campaign campaign) => campaign.Placements.DefaultIfEmpty().MinBy(Rank);

    /// <summary>The lower, the more a result says about the drive.</summary>
    public static int Rank(Placement placement) =>
        placement switch
        {
            Placement.Local => 0,
            Placement.Consecutive or Placement.Unpinned => 1,
            Placement.Remote => 2,
            _ => 3,
        };

    public int LeastFormat() =>
        Specs
            .SelectMany(spec => spec.Ratings)
            .Any(rating => rating.Metric.IsDetail || rating.Span is not null || rating.Rate is not null)
        || Requirements.Any(requirement => requirement.Metric.IsDetail)
            ? 2
            : 1;

    /// <summary>A spec that is named on its own is meant for every target. Otherwise the closest match wins.</summary>
    public DriveSpec? SpecOf(Target target) =>
        Named && Specs is [var only]
            ? only
            : Specs
                .Where(spec => spec.Matches(target))
                .MaxBy(spec => (spec.Model is not null, spec.CapacityBytes is not null));

    /// <summary>A sentence for each named spec that fits some target, and is yet applied to none.</summary>
    public IEnumerable<string> PassedOver(IReadOnlyList<Target> targets) =>
        from spec in Specs.Except(targets.Select(SpecOf))
        where Named && targets.Any(spec.Matches)
        select $"The spec {spec.Name} is not applied, because a drive takes only the spec that matches it most closely. Name it alone to judge by it.";
}

/// <summary>A limit that the campaign itself sets, which has no tolerance.</summary>
/// <param name="Workload">A workload's name; null for all of them.</param>
public sealed record Requirement(string? Workload, Metric Metric, Quantity Limit)
{
    /// <summary>Holds one stream to the limit, and passes over the workloads without it. Null for each drive's total.</summary>
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)]
    public string? Stream { get; init; }

    /// <summary>A limit on reads passes over the workloads that have none, and likewise one on writes.</summary>
    public bool Covers(Workload workload) =>
        Names(workload) && PartOf(workload) is { } part && Metric.AppliesTo(part.Known.WritePercent);

    /// <summary>The workload itself, or the stream of it that is held to the limit.</summary>
    public Workload? PartOf(Workload workload) =>
        Stream is null
            ? workload
            : workload.Streams?.FirstOrDefault(stream =>
                Stream.Equals(stream.Name, StringComparison.OrdinalIgnoreCase)
            );

    internal bool Names(Workload workload) =>
        Workload is null || Workload.Equals(workload.Name, StringComparison.OrdinalIgnoreCase);
}
