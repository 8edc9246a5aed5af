using System.Text.Json.Serialization;
using NumaIo.Model.Text;

namespace NumaIo.Model.Campaigns;

public enum AccessPattern
{
    Random,
    Sequential,
}

/// <summary>How much of Windows' storage stack a read must be able to skip.</summary>
public enum BypassIo
{
    Off,
    Partial,
    Full,
}

/// <summary>A workload's values, each null when an imported report does not tell it.</summary>
public sealed record WorkloadValues(
    AccessPattern? Pattern = null,
    int? BlockSize = null,
    int? WritePercent = null,
    int? Threads = null,
    int? QueueDepth = null
)
{
    /// <summary>True or null: off is the same as not set.</summary>
    public bool? IoRing { get; init; }

    /// <summary>Null when it is off.</summary>
    public BypassIo? BypassIo { get; init; }

    /// <summary>Null for the whole drive.</summary>
    public DriveSpan? Span { get; init; }

    public Rate? Rate { get; init; }

    /// <summary>With streams, a value in which they differ is null.</summary>
    [JsonIgnore]
    public StreamList? Streams { get; init; }

    [JsonPropertyName("variant")]
    public Traits Traits { get; init; } = new();

    /// <summary>The values that all share.</summary>
    public static WorkloadValues Common(IReadOnlyList<WorkloadValues> all)
    {
        var differing = WorkloadKey.All.Where(key => all.DistinctBy(key.Value).Count() > 1).ToList();
        var common = differing.Aggregate(all is [var first, ..] ? first : new(), (values, key) => key.Clear(values));
        var varied =
            differing.Exists(key => key.IsOptional && all.DistinctBy(key.Id).Count() > 1)
            || all.Any(one => one.Traits != common.Traits);
        var options = all.SelectMany(one => one.Traits.Options);
        return varied ? common with { Traits = new Traits(new Trait(TraitKind.Varied)).WithOptions(options) } : common;
    }

    /// <summary>As release 1.0 read a report.</summary>
    public WorkloadValues WithoutOptions() =>
        Traits.All.Count > 0 ? this with { Traits = Traits.WithOptions([]), Span = null, Rate = null } : this;

    /// <summary>The same values, whose description leaves these options out.</summary>
    public WorkloadValues Sharing(IReadOnlyCollection<string> options) =>
        this with
        {
            Traits = Traits with { Shared = options },
        };

    /// <summary>Whether every value is known, and was the same for all targets.</summary>
    public bool IsComplete() =>
        Streams is not null
        || (WorkloadKey.All.All(key => key.IsOptional || key.Value(this) is not null) && !Traits.Has(TraitKind.Varied));

    /// <summary>Such as <c>randrw-8k-w30</c>.</summary>
    public string DefaultName()
    {
        var pattern = Pattern switch
        {
            AccessPattern.Random => "rand",
            AccessPattern.Sequential => "seq",
            _ => "",
        };
        var direction = WritePercent switch
        {
            null => "io",
            0 => "read",
            100 => "write",
            _ => "rw",
        };
        var size = BlockSize is { } bytes ? "-" + Display.Size(bytes).Replace("iB", "").ToLowerInvariant() : "";
        return pattern + direction + size + (WritePercent is > 0 and < 100 ? $"-w{WritePercent}" : "");
    }

    public string Describe() => Describe("unknown threads", "unknown depth");

    /// <summary>Says nothing of a value that is null, as befits what several workloads have in common.</summary>
    public string DescribeKnown() => Describe(noThreads: null, noDepth: null);

    private string Describe(string? noThreads, string? noDepth)
    {
        if (Streams is not null)
        {
            return Streams.Describe();
        }

        var direction = WritePercent switch
        {
            null => "I/O",
            0 => "reads",
            100 => "writes",
            _ => $"{100 - WritePercent}/{WritePercent} reads and writes",
        };
        string?[] kind = [BlockSize is { } size ? Display.Size(size) : null, Pattern?.Word(), direction];
        string?[] load = [WorkloadKey.Threads.Label(this) ?? noThreads, WorkloadKey.Depth.Label(this) ?? noDepth];
        string?[] parts =
        [
            string.Join(' ', kind.OfType<string>()),
            .. WorkloadKey.OptionalLabels(this),
            load is [null, null] ? null : string.Join(" at ", load.OfType<string>()),
            Traits.Describe(),
        ];
        return string.Join(", ", parts.OfType<string>());
    }
}

/// <summary>One set of workload values. A campaign entry with lists gives several, which share its name.</summary>
public sealed record Workload
{
    public const int MostThreads = 1024;

    public required string Name { get; init; }

    public AccessPattern Pattern { get; init; }

    public int BlockSize { get; init; } = 4096;

    public int WritePercent { get; init; }

    /// <summary>Per drive.</summary>
    public int Threads { get; init; } = 4;

    /// <summary>Per thread.</summary>
    public int QueueDepth { get; init; } = 32;

    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingDefault)]
    public bool IoRing { get; init; }

    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingDefault)]
    public BypassIo BypassIo { get; init; }

    /// <summary>Null for the whole drive.</summary>
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)]
    public DriveSpan? Span { get; init; }

    /// <summary>For each drive. Null is as fast as it goes.</summary>
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)]
    public Rate? Rate { get; init; }

    /// <summary>Null takes the campaign's: ask <see cref="Campaign.TimingOf"/>. Times are no part of a point's id.</summary>
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)]
    public int? WarmupSeconds { get; init; }

    /// <summary>Null takes the campaign's, with its early stop.</summary>
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)]
    public int? DurationSeconds { get; init; }

    /// <summary>Only with a duration of its own.</summary>
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)]
    public EarlyStop? EarlyStop { get; init; }

    /// <summary>What runs at once on each drive. The values above are then only those of <see cref="StreamList.Whole"/>.</summary>
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)]
    public StreamList? Streams { get; init; }

    /// <summary>For an imported run, the values as its report tells them. Those that it does not tell are zero above.</summary>
    [JsonPropertyName("told")]
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)]
    public WorkloadValues? Reported { get; init; }

    /// <summary>What to show or compare.</summary>
    [JsonIgnore]
    public WorkloadValues Known =>
        Reported
        ?? Streams?.Known()
        ?? new(Pattern, BlockSize, WritePercent, Threads, QueueDepth)
        {
            IoRing = IoRing ? true : null,
            BypassIo = BypassIo == BypassIo.Off ? null : BypassIo,
            Span = Span,
            Rate = Rate,
        };

    [JsonIgnore]
    public bool Writes => Streams?.Any(stream => stream.Writes) ?? WritePercent > 0;

    /// <summary>What its rate asks of each drive.</summary>
    [JsonIgnore]
    public double? RateIops => BlockSize > 0 ? Rate?.IopsAt(BlockSize) : Rate?.Iops;

    public static Workload From(string name, WorkloadValues values) =>
        new()
        {
            Name = name,
            Pattern = values.Pattern ?? default,
            BlockSize = values.BlockSize ?? 0,
            WritePercent = values.WritePercent ?? 0,
            Threads = values.Threads ?? 0,
            QueueDepth = values.QueueDepth ?? 0,
            IoRing = values.IoRing ?? false,
            BypassIo = values.BypassIo ?? BypassIo.Off,
            Span = values.Span,
            Rate = values.Rate,
            Reported = values.IsComplete() && values.Traits.All.Count == 0 ? null : values,
        };

    public string Describe() => Known.Describe();

    /// <summary>What an engine runs: each of its streams, or else itself.</summary>
    public IReadOnlyList<Workload> PerStream() => Streams ?? (IReadOnlyList<Workload>)[this];

    public Workload WithoutTimes() => this with { WarmupSeconds = null, DurationSeconds = null, EarlyStop = null };

    /// <summary>A reader of format 1 would overlook an optional key, streams, and times of its own.</summary>
    public int LeastFormat() =>
        Streams is not null
        || this != WithoutTimes()
        || WorkloadKey.All.Any(key => key.IsOptional && key.Id(Known) is not null)
            ? 2
            : 1;
}
