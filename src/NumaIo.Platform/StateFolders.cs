using static System.Environment;

namespace NumaIo.Platform;

/// <summary>Where NumaIo keeps what belongs to the machine and not to a results folder.</summary>
public static class StateFolders
{
    public const string Variable = "NUMAIO_STATE_DIR";

    // Not the user's own temporary folder, which another user would not look in.
    public static string Shared => Chosen ?? ProgramData ?? "/tmp";

    /// <summary>Outlasts a restart.</summary>
    public static string Lasting =>
        Chosen
        ?? ProgramData
        ?? (
            IsPrivilegedProcess
                ? "/var/lib/numaio"
                : Path.Combine(
                    GetFolderPath(SpecialFolder.LocalApplicationData, SpecialFolderOption.DoNotVerify),
                    "numaio"
                )
        );

    /// <summary>Always on a drive, unlike /tmp. Null where there is none.</summary>
    public static string? TempOnDrive => OperatingSystem.IsLinux() && Directory.Exists("/var/tmp") ? "/var/tmp" : null;

    private static string? Chosen => GetEnvironmentVariable(Variable) is { Length: > 0 } chosen ? chosen : null;

    private static string? ProgramData =>
        OperatingSystem.IsWindows() ? Path.Combine(GetFolderPath(SpecialFolder.CommonApplicationData), "NumaIo") : null;

    public static void OpenToAllUsers(string file)
    {
        if (!OperatingSystem.IsWindows())
        {
            File.SetUnixFileMode(file, (UnixFileMode)0b110_110_110); // rw-rw-rw-
        }
    }
}
