using System.Text.Json;
using System.Text.Json.Serialization;

namespace NumaIo.Model.Campaigns;

public enum TraitKind
{
    Cached,
    WriteThrough,
    RandomPercent,
    RateLimit,
    ThinkTime,
    PoolDepth,
    ThreadPool,

    /// <summary>The name of a fio job whose report lists no options.</summary>
    Job,

    /// <summary>Group reporting folded in jobs that the report does not name.</summary>
    UnnamedJobs,

    /// <summary>The run's targets had different traits.</summary>
    Varied,

    /// <summary>Any other option. Its value is its whole text.</summary>
    Other,
}

/// <param name="Value">As the report gives it, in the engine's own unit.</param>
public sealed record Trait(TraitKind Kind, string? Value = null)
{
    public static Trait? If(bool present, TraitKind kind) => present ? new(kind) : null;

    public static Trait? Of(TraitKind kind, object? value) => value is null ? null : new(kind, $"{value}");
}

/// <summary>What changes an imported load besides its keys. NumaIo's own loads have none.</summary>
[JsonConverter(typeof(Stored))]
public sealed record Traits
{
    private const string Separator = ", ";

    // A word that ends in a space takes a value. These are stored, and are part of point ids.
    private static readonly (TraitKind Kind, string Word)[] Words =
    [
        (TraitKind.Cached, "cached"),
        (TraitKind.WriteThrough, "write-through"),
        (TraitKind.RandomPercent, "random "),
        (TraitKind.RateLimit, "limit "),
        (TraitKind.ThinkTime, "think time "),
        (TraitKind.PoolDepth, "pool depth "),
        (TraitKind.ThreadPool, "thread pool"),
        (TraitKind.Job, "job "),
        (TraitKind.UnnamedJobs, "unnamed jobs"),
        (TraitKind.Varied, "varied"),
        (TraitKind.Other, ""),
    ];

    public Traits(params Trait?[] traits) => All = [.. traits.OfType<Trait>()];

    public IReadOnlyList<Trait> All { get; }

    public bool Has(TraitKind kind) => All.Any(trait => trait.Kind == kind);

    /// <summary>Null when there are none.</summary>
    public string? Describe() =>
        All.Count == 0
            ? null
            : string.Join(
                Separator,
                All.Select(trait => Words.First(word => word.Kind == trait.Kind).Word + trait.Value)
            );

    // By their words, so that a job's name with a comma in it is the same after it was stored.
    public bool Equals(Traits? other) => other is not null && Describe() == other.Describe();

    public override int GetHashCode() => HashCode.Combine(Describe());

    /// <summary>A results folder holds traits as their description. Only this reads it.</summary>
    private sealed class Stored : JsonConverter<Traits>
    {
        public override bool HandleNull => true;

        public override Traits Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options) =>
            new([.. reader.GetString()?.Split(Separator).Select(Parse) ?? []]);

        public override void Write(Utf8JsonWriter writer, Traits value, JsonSerializerOptions options) =>
            writer.WriteStringValue(value.Describe());

        private static Trait Parse(string text)
        {
            var (kind, word) = Array.Find(Words, known =>
                text == known.Word
                || (known.Word is "" or [.., ' '] && text.StartsWith(known.Word, StringComparison.Ordinal))
            );
            return new(kind, text == word ? null : text[word.Length..]);
        }
    }
}
