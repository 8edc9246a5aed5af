using System.Text.RegularExpressions;

namespace NumaIo.Import.Readers;

/// <summary>Tells a disk from a file by the path in an engine's report.</summary>
internal static partial class RawDisks
{
    /// <summary>One spelling for each disk. Null for a file.</summary>
    public static string? Name(string path) =>
        !Device().IsMatch(path) ? null
        : path[0] == '/' ? path
        : path.ToUpperInvariant().Replace(@"\\.\PHYSICALDRIVE", "#", StringComparison.Ordinal);

    [GeneratedRegex(@"\A(#\d+\z|[A-Za-z]:\z|\\\\\.\\|/dev/(?!shm/))")]
    private static partial Regex Device();
}
