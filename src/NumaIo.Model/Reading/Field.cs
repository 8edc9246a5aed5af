using System.Text.Json;
using System.Text.Json.Nodes;
using NumaIo.Model.Text;

namespace NumaIo.Model.Reading;

/// <summary>
/// One place in a JSON file, present or not. Reading never throws: a bad value adds a problem and gives null, as an absent one
/// does, so a reader writes <c>root["repeats"].As(Expect.Whole(1)) ?? 3</c> and learns of every problem in one pass.
/// </summary>
public sealed class Field
{
    private readonly JsonItem? item;
    private readonly int line;
    private readonly string fileName;
    private readonly ICollection<string> problems;
    private readonly Dictionary<string, Field> asked = new(StringComparer.OrdinalIgnoreCase);
    private IReadOnlyList<Field>? items;
    private bool refusedAsObject;

    internal Field(JsonItem? item, string path, int line, string fileName, ICollection<string> problems)
    {
        this.item = item?.Kind == JsonTokenType.Null ? null : item;
        this.line = line;
        this.fileName = fileName;
        this.problems = problems;
        Path = path;
    }

    /// <summary><c>workloads[0].blockSize</c>; empty at the root.</summary>
    public string Path { get; }

    /// <summary>False for a key that is missing or null.</summary>
    public bool IsPresent => item is not null;

    public bool IsObject => item?.Kind == JsonTokenType.StartObject;

    /// <summary>The value as a message shows it.</summary>
    public string Shown => item?.Kind switch
    {
        null => "null",
        JsonTokenType.StartObject => "an object",
        JsonTokenType.StartArray => "a list",
        JsonTokenType.String => Excerpt.Quoted(item.Text),
        _ => Excerpt.Of(item.Text),
    };

    private string? Scalar => item?.Kind is JsonTokenType.StartObject or JsonTokenType.StartArray ? null : item?.Text;

    /// <summary>The value of a key, in any letter case. Asking for a key is what makes it known.</summary>
    public Field this[string key]
    {
        get
        {
            if (!asked.TryGetValue(key, out var field))
            {
                var matches = Members().Where(member => member.Key!.Trim().Equals(key, StringComparison.OrdinalIgnoreCase)).ToList();
                asked[key] = field = Child(matches.FirstOrDefault(), key);
                matches.Skip(1).ToList().ForEach(again => Child(again, key).Problem($"the key is already on line {field.line}. Keep one of them."));
            }

            return field;
        }
    }

    /// <summary>Adds a problem at this place. Give the value, then the fix.</summary>
    public void Problem(string message) => problems.Add($"{fileName} line {line}{(Path.Length > 0 ? ", " + Path : "")}: {message}");

    public void Refuse(string fix) => Problem($"{Shown} is not valid. {fix}");

    /// <summary>The value of a key that must be there.</summary>
    public Field Required(string key, string example)
    {
        var field = this[key];
        if (IsObject && !field.IsPresent)
        {
            field.Problem($"a value is required. Add one, such as \"{key}\": {example}.");
        }

        return field;
    }

    /// <summary>A number, size, time or word, in quotes or not.</summary>
    public T? As<T>(ValueRule<T> rule)
        where T : struct
    {
        var value = Scalar is null ? null : rule.Parse(Scalar);
        if (IsPresent && value is null)
        {
            Refuse(rule.Fix(Scalar ?? ""));
        }

        return value;
    }

    /// <summary>Free text, exactly as written. Names and paths use <see cref="Text"/>.</summary>
    public string? Prose()
    {
        if (IsPresent && Scalar is null)
        {
            Refuse("Use text in double quotes.");
        }

        return Scalar;
    }

    /// <summary>One line of text, trimmed and not empty. This is what stops <c>"D:\temp"</c> from being read with a tab in it.</summary>
    public string? Text()
    {
        var text = Prose();
        if (text is not null && (text.Any(char.IsControl) || string.IsNullOrWhiteSpace(text)))
        {
            Refuse(text.Any(char.IsControl) ? "JSON reads a single backslash and a letter as a control character. " + SyntaxError.BackslashFix : "Fill it in, or remove it.");
            return null;
        }

        return text?.Trim();
    }

    /// <summary>The items of a list. One value is a list of one, and a null item is a problem.</summary>
    public IReadOnlyList<Field> Items() => items ??= item?.Kind switch
    {
        null => [],
        JsonTokenType.StartArray => [.. item.Children.Select((child, i) => new Field(child, $"{Path}[{i}]", child.Line, fileName, problems)).Where(IsNoHole)],
        _ => [this],
    };

    /// <summary>The good values of a list in which none may appear twice.</summary>
    public IReadOnlyList<T> Distinct<T>(ValueRule<T> rule)
        where T : struct => [.. Distinct(field => field.As(rule), EqualityComparer<T?>.Default).Select(value => value!.Value)];

    public IReadOnlyList<T> Distinct<T>(Func<Field, T?> read, IEqualityComparer<T> comparer)
    {
        var seen = new HashSet<T>(comparer);
        var values = new List<T>();
        foreach (var field in Items())
        {
            if (read(field) is not { } value)
            {
                continue;
            }

            if (seen.Add(value))
            {
                values.Add(value);
            }
            else
            {
                field.Problem($"{field.Shown} repeats an earlier item of the list. Remove one of them.");
            }
        }

        return values;
    }

    /// <summary>The entries of an object whose keys are the user's own, such as BIOS attributes.</summary>
    public IReadOnlyList<(string Key, Field Value)> Entries() =>
        [.. Members().Select(member => member.Key!.Trim()).Distinct(StringComparer.OrdinalIgnoreCase).Select(key => (Key: key, Value: this[key])).Where(entry => entry.Value.IsPresent)];

    /// <summary>The keys not yet asked for, except <c>$schema</c>.</summary>
    public IReadOnlyList<(string Key, Field Value)> UnknownKeys() =>
        [.. Members().Select(member => (Key: member.Key!.Trim(), Value: Child(member, member.Key!)))
            .Where(entry => !asked.ContainsKey(entry.Key) && !entry.Key.Equals("$schema", StringComparison.OrdinalIgnoreCase))];

    /// <summary>Call after asking for every key. <paramref name="explain"/> may give a better fix for a key than the nearest spelling.</summary>
    public void RefuseUnknownKeys(Func<string, string?>? explain = null)
    {
        foreach (var (key, field) in UnknownKeys())
        {
            field.Problem("unknown key. " + (explain?.Invoke(key) ?? (Suggestions.Nearest(key, asked.Keys) is { } nearest
                ? $"Did you mean \"{nearest}\"?"
                : $"Remove it, or use one of: {string.Join(", ", asked.Keys)}.")));
        }
    }

    /// <summary>For a format that may grow: an unknown key passes, unless it looks like a slip for a known key that has no value.</summary>
    public void RefuseMisspeltKeys()
    {
        foreach (var (key, field) in UnknownKeys())
        {
            if (Suggestions.Misspelt(key, asked.Where(known => !known.Value.IsPresent).Select(known => known.Key)) is { } meant)
            {
                field.Problem($"unknown key. Did you mean \"{meant}\"?");
            }
        }
    }

    /// <summary>Reads the optional <c>formatVersion</c>. False, with a problem, when the file is newer than this program.</summary>
    public bool HasFormatUpTo(int current)
    {
        var field = this["formatVersion"];
        var newer = field.As(Expect.Whole(1)) > current;
        if (newer)
        {
            field.Problem($"format {field.Shown} is newer than this NumaIo, which reads format {current}. Use a newer NumaIo.");
        }

        return !newer;
    }

    /// <summary>The value as it is read: keys are trimmed, and one whose value is null is left out.</summary>
    internal JsonNode? Plain() => item?.Kind switch
    {
        null => null,
        JsonTokenType.StartObject => new JsonObject(Entries().Select(entry => KeyValuePair.Create(entry.Key, entry.Value.Plain()))),
        JsonTokenType.StartArray => new JsonArray([.. Items().Select(listed => listed.Plain())]),
        JsonTokenType.String => item.Text,
        _ => JsonNode.Parse(item.Text),
    };

    // A script leaves null where a look-up failed. Dropping it would quietly measure less than was meant.
    private static bool IsNoHole(Field listed)
    {
        if (!listed.IsPresent)
        {
            listed.Refuse("Fill in the item, or remove it from the list.");
        }

        return listed.IsPresent;
    }

    private IReadOnlyList<JsonItem> Members()
    {
        if (IsPresent && !IsObject && !refusedAsObject)
        {
            refusedAsObject = true;
            Refuse("Use an object: { \"key\": value }.");
        }

        return IsObject ? item!.Children : [];
    }

    private Field Child(JsonItem? child, string key) => new(child, (Path.Length > 0 ? Path + "." : "") + Excerpt.Of(key), child?.Line ?? line, fileName, problems);
}
