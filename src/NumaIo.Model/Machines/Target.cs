using System.Text.Json.Serialization;
using NumaIo.Model.Text;

namespace NumaIo.Model.Machines;

public enum TargetKind
{
    /// <summary>A whole disk.</summary>
    Raw,

    /// <summary>A file that NumaIo creates, fills and removes.</summary>
    Scratch,

    /// <summary>A file that the user already had. It is only ever read.</summary>
    File,
}

/// <summary>What one engine job is aimed at.</summary>
public sealed record Target
{
    public required TargetKind Kind { get; init; }

    /// <summary>Null for a file.</summary>
    public string? Serial { get; init; }

    public required string Path { get; init; }

    public string? Model { get; init; }

    public int? Node { get; init; }

    public long? SizeBytes { get; init; }

    /// <summary>For a file, the device under it, when known. Equal for files that share one.</summary>
    public string? Device { get; init; }

    /// <summary>What identifies the target across restarts.</summary>
    [JsonIgnore]
    public string Key => Serial ?? Path;

    [JsonIgnore]
    public string Noun => Kind == TargetKind.Raw ? "drive" : "file";

    public static string NounOf(IEnumerable<Target> targets) =>
        targets.FirstOrDefault(target => target.Kind != TargetKind.Raw)?.Noun ?? "drive";

    public static string List(IEnumerable<Target> targets) => Display.List(targets.Select(target => target.Key));
}
