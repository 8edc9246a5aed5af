using System.Text.Json.Serialization;
using NumaIo.Model.Text;

namespace NumaIo.Model.Campaigns;

public enum AccessPattern
{
    Random,
    Sequential,
}

/// <summary>A workload's values, each null when an imported report does not tell it.</summary>
/// <param name="Variant">What else changes the load, such as <c>cached</c>. Null for a load like NumaIo's own.</param>
public sealed record WorkloadValues(
    AccessPattern? Pattern = null, int? BlockSize = null, int? WritePercent = null, int? Threads = null, int? QueueDepth = null, string? Variant = null)
{
    /// <summary>The values that all share.</summary>
    public static WorkloadValues Common(IReadOnlyList<WorkloadValues> all)
    {
        T? Shared<T>(Func<WorkloadValues, T?> part) => all.Select(part).Distinct().ToList() is [var only] ? only : default;
        var variants = all.Select(one => one.Variant).Distinct().ToList();
        return new(
            Shared(one => one.Pattern), Shared(one => one.BlockSize), Shared(one => one.WritePercent), Shared(one => one.Threads), Shared(one => one.QueueDepth),
            variants.Count > 1 ? "varied" : variants.FirstOrDefault());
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

    /// <summary>For an imported run, the values as its report tells them. Those that it does not tell are zero above.</summary>
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)]
    public WorkloadValues? Told { get; init; }

    /// <summary>What to show or compare.</summary>
    [JsonIgnore]
    public WorkloadValues Known => Told ?? new(Pattern, BlockSize, WritePercent, Threads, QueueDepth);

    [JsonIgnore]
    public bool Writes => WritePercent > 0;

    public static Workload From(string name, WorkloadValues told) => new()
    {
        Name = name,
        Pattern = told.Pattern ?? default,
        BlockSize = told.BlockSize ?? 0,
        WritePercent = told.WritePercent ?? 0,
        Threads = told.Threads ?? 0,
        QueueDepth = told.QueueDepth ?? 0,
        Told = told is { Pattern: not null, BlockSize: not null, WritePercent: not null, Threads: not null, QueueDepth: not null, Variant: null } ? null : told,
    };

    public string Describe()
    {
        var known = Known;
        var direction = known.WritePercent switch { null => "I/O", 0 => "reads", 100 => "writes", _ => $"{100 - WritePercent}/{WritePercent} reads and writes" };
        var kind = string.Join(' ', new[] { known.BlockSize is null ? null : Display.Size(BlockSize), known.Pattern?.Word(), direction }.OfType<string>());
        var threads = known.Threads is null ? "unknown threads" : Display.Count(Threads, "thread");
        return $"{kind}, {threads} at {(known.QueueDepth is null ? "unknown depth" : $"depth {QueueDepth}")}{(known.Variant is null ? "" : ", " + known.Variant)}";
    }
}
