using NumaIo.Engines.DiskSpd;
using NumaIo.Engines.Fio;
using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Platform;

namespace NumaIo.Engines.Locating;

/// <summary>Finds an engine by option, by environment variable, beside NumaIo, then on the PATH.</summary>
public static class EngineLocator
{
    /// <summary>Never fails: a plan may be for another machine.</summary>
    public static IEngine ForPlanning(EngineKind kind, string? option) =>
        Create(kind, Search(kind, Named(kind, option)) ?? FileName(kind));

    public static IEngine Find(EngineKind kind, string? option)
    {
        if (kind != OsConventions.Engine)
        {
            throw new NumaIoException(
                "engine-unsupported",
                kind == EngineKind.Diskspd
                    ? "DiskSpd runs only on Windows. Use --engine fio here, or run this campaign on the Windows server."
                    : "On Windows, NumaIo measures with DiskSpd, not fio. Use --engine diskspd, or leave the engine out of the campaign."
            );
        }

        var named = Named(kind, option);
        return Create(
            kind,
            Search(kind, named) ?? throw Missing(kind, named, fromOption: !string.IsNullOrWhiteSpace(option))
        );
    }

    private static NumaIoException Missing(EngineKind kind, string? named, bool fromOption)
    {
        var name = kind == EngineKind.Diskspd ? "DiskSpd" : "fio";
        var cause = named is null
            ? $"{name} is neither in {AppContext.BaseDirectory} nor on the PATH."
            : $"{name} is not at '{named}', which {(fromOption ? "the command line" : Variable(kind))} names.";
        var install =
            kind == EngineKind.Diskspd
                ? "winget install Microsoft.DiskSpd (or unzip DiskSpd.zip from https://github.com/microsoft/diskspd/releases "
                    + $"and put amd64\\diskspd.exe in {AppContext.BaseDirectory})"
                : "sudo apt-get install fio (or: sudo dnf install fio)";
        return new("engine-missing", $"{cause} Set {Variable(kind)} to its full path, or install it: {install}");
    }

    private static string? Named(EngineKind kind, string? option) =>
        new[] { option, Environment.GetEnvironmentVariable(Variable(kind)) }
            .FirstOrDefault(value => !string.IsNullOrWhiteSpace(value))
            ?.Trim()
            .Trim('"');

    // A copy that the user named is never silently replaced by another.
    private static string? Search(EngineKind kind, string? named)
    {
        string[] candidates = named is null
            ? [Path.Combine(AppContext.BaseDirectory, FileName(kind))]
            : [named, Path.Combine(named, FileName(kind))];
        return candidates.FirstOrDefault(File.Exists) is { } found
            ? Path.GetFullPath(found)
            : SearchPath.Find(named ?? FileName(kind));
    }

    private static IEngine Create(EngineKind kind, string executable) =>
        kind == EngineKind.Diskspd ? new DiskSpdEngine(executable) : new FioEngine(executable);

    private static string FileName(EngineKind kind) => kind == EngineKind.Diskspd ? "diskspd.exe" : "fio";

    private static string Variable(EngineKind kind) => kind == EngineKind.Diskspd ? "NUMAIO_DISKSPD" : "NUMAIO_FIO";
}
