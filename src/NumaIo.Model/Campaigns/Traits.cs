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

    /// <summary>The values of the <see cref="TraitKind.Other"/> traits.</summary>
    public IEnumerable<string> Options =>
        All.Where(trait => trait.Kind == TraitKind.Other).Select(trait => trait.Value ?? "");

    /// <summary>Options that a description leaves out, because all that is shown beside it has them too.</summary>
    public IReadOnlyCollection<string> Shared { get; init; } = [];

    public static IReadOnlyCollection<string> SharedBy(IEnumerable<Traits> all) =>
        all.Select(traits => traits.Options.ToHashSet())
            .DefaultIfEmpty([])
            .Aggregate((shared, options) => [.. shared.Intersect(options)]);

    /// <summary>With these options in place of its own, in an order that does not depend on the report's.</summary>
    public Traits WithOptions(IEnumerable<string> options) =>
        new([
            .. All.Where(trait => trait.Kind != TraitKind.Other),
            .. options.Distinct().Order(StringComparer.Ordinal).Select(option => new Trait(TraitKind.Other, option)),
        ]);

    /// <summary>Null when there are none to show.</summary>
    public string? Describe() =>
        Text(All.Where(trait => trait.Kind != TraitKind.Other || !Shared.Contains(trait.Value)));

    // By their words, so that a job's name with a comma in it is the same after it was stored.
    public bool Equals(Traits? other) => other is not null && Text(All) == Text(other.All);

    public override int GetHashCode() => HashCode.Combine(Text(All));

    private static string? Text(IEnumerable<Trait> traits) =>
        string.Join(Separator, traits.Select(trait => Words.First(word => word.Kind == trait.Kind).Word + trait.Value))
            is { Length: > 0 } text
            ? text
            : null;

    /// <summary>A results folder holds traits as their description. Only this reads it.</summary>
    private sealed class Stored : JsonConverter<Traits>
    {
        public override bool HandleNull => true;

        public override Traits Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options) =>
            new([.. reader.GetString()?.Split(Separator).Select(Parse) ?? []]);

        public override void Write(Utf8JsonWriter writer, Traits value, JsonSerializerOptions options) =>
            writer.WriteStringValue(Text(value.All));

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
