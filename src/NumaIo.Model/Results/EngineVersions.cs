using System.Text.RegularExpressions;
using NumaIo.Model.Campaigns;

namespace NumaIo.Model.Results;

/// <summary>What engine versions mean for comparing results.</summary>
public static partial class EngineVersions
{
    /// <summary>Whether it is DiskSpd 2.2 or later, which collects completions sooner and in batches. Null for fio or an unknown version.</summary>
    public static bool? HasNewLoop(EngineIdentity? engine) =>
        engine is { Kind: EngineKind.Diskspd, Version: { } text }
        && Version.TryParse(MajorMinor().Match(text).Value, out var version)
            ? version >= new Version(2, 2)
            : null;

    /// <summary>Whether it is DiskSpd 2.3 or later, which orders cores and places buffers differently. Null when that is not known.</summary>
    public static bool? HasNewPlacement(EngineIdentity? engine) =>
        HasNewLoop(engine) switch
        {
            true when IsRange(engine!) => null,
            true => Version.Parse(MajorMinor().Match(engine!.Version!).Value) >= new Version(2, 3),
            var older => older,
        };

    /// <summary>A text report tells only "2.1 or earlier" or "2.2 or later".</summary>
    public static bool MayBeSame(EngineIdentity one, EngineIdentity other) =>
        one == other || ((IsRange(one) || IsRange(other)) && HasNewLoop(one) == HasNewLoop(other));

    public static string Describe(EngineIdentity engine) =>
        $"{(engine.Kind == EngineKind.Diskspd ? "DiskSpd" : "fio")} {engine.Version}".TrimEnd();

    private static bool IsRange(EngineIdentity engine) =>
        engine.Version?.Contains(" or ", StringComparison.Ordinal) == true;

    [GeneratedRegex(@"\A[0-9]+\.[0-9]+")]
    private static partial Regex MajorMinor();
}
