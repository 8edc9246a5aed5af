using System.Text;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Text;

namespace NumaIo.Platform;

/// <summary>The small ways in which Windows and Linux differ.</summary>
public static class OsConventions
{
    public static EngineKind Engine => OperatingSystem.IsWindows() ? EngineKind.Diskspd : EngineKind.Fio;

    public static Shell Shell => Engine.Shell();

    public static StringComparison PathComparison =>
        OperatingSystem.IsWindows() ? StringComparison.OrdinalIgnoreCase : StringComparison.Ordinal;

    public static StringComparer PathComparer => StringComparer.FromComparison(PathComparison);

    /// <summary>Null when programs read their arguments in UTF-8.</summary>
    public static Encoding? AnsiCodePage =>
        OperatingSystem.IsWindows() ? CodePagesEncodingProvider.Instance.GetEncoding(0) : null;

    public static bool IsForbiddenInPath(char letter) =>
        letter == '\0' || (letter == '"' && OperatingSystem.IsWindows());
}
