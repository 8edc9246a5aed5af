using System.Text;
using NumaIo.Model.Campaigns;

namespace NumaIo.Platform;

/// <summary>The small ways in which Windows and Linux differ.</summary>
public static class OsConventions
{
    public static EngineKind Engine => OperatingSystem.IsWindows() ? EngineKind.Diskspd : EngineKind.Fio;

    public static StringComparer PathComparer =>
        OperatingSystem.IsWindows() ? StringComparer.OrdinalIgnoreCase : StringComparer.Ordinal;

    /// <summary>Null when programs read their arguments in UTF-8.</summary>
    public static Encoding? AnsiCodePage =>
        OperatingSystem.IsWindows() ? CodePagesEncodingProvider.Instance.GetEncoding(0) : null;

    public static bool IsForbiddenInPath(char letter) => letter == '\0' || (letter == '"' && OperatingSystem.IsWindows());
}
