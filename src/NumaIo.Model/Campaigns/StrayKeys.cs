using System.Text.RegularExpressions;

namespace NumaIo.Model.Campaigns;

/// <summary>Advice for an unknown key that is no misspelling: it is in the wrong section, is another tool's word, or asks for what no file can grant.</summary>
internal static partial class StrayKeys
{
    public static string? AtTop(string key) =>
        Destructive(key)
        ?? key.ToLowerInvariant() switch
        {
            "serials" or "files" or "scratchfiles" or "size" => "Move it into \"targets\": { ... }.",
            _ when WorkloadKey.All.Any(known => known.Name.Equals(key, StringComparison.OrdinalIgnoreCase)) =>
                "Move it into a workload: \"workloads\": [ { ... } ].",
            "drives" or "disks" => "Name drives in \"targets\": { \"serials\": [ ... ] }.",
            "runtime" => "Did you mean \"duration\"?",
            _ => null,
        };

    public static string? InTargets(string key) => Destructive(key) ?? TopLevel(key);

    public static string? InWorkload(string key) =>
        Destructive(key)
        ?? TopLevel(key)
        ?? key.ToLowerInvariant() switch
        {
            "runtime" => "Did you mean \"duration\"?",
            var word when WorkloadKey.All.FirstOrDefault(known => known.Aliases.Contains(word)) is { } meant =>
                $"Did you mean \"{meant.Name}\"?",
            "rw" or "readpercent" or "rwmixread" or "rwmixwrite" =>
                "Give the share of writes as \"writePercent\", and random or sequential as \"pattern\".",
            _ => null,
        };

    public static string? InStream(string key) =>
        key.ToLowerInvariant() switch
        {
            "warmup" or "duration" or "runtime" =>
                "Streams run at once, so give \"warmup\" and \"duration\" in their workload.",
            "streams" => "A stream has no streams of its own. List them all in the workload's.",
            _ => InWorkload(key),
        };

    private static string? TopLevel(string key) =>
        key.ToLowerInvariant() is "warmup" or "duration" or "repeats" or "placements" or "drivecounts"
            ? "It holds for the whole campaign, so move it to the top level."
            : null;

    private static string? Destructive(string key) =>
        GrantsWrites().IsMatch(key)
            ? "A campaign file cannot allow writes to a drive. Only --destroy-data-on SERIAL on the command line can. Remove the key."
            : null;

    [GeneratedRegex("destr|overwrite|erase|wipe|^force|(allow|enable|permit|confirm).*writ", RegexOptions.IgnoreCase)]
    private static partial Regex GrantsWrites();
}
