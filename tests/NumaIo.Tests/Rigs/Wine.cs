using System.Diagnostics;

namespace NumaIo.Tests.Rigs;

/// <summary>Runs Windows programs: under Wine on Linux, and as they are on Windows. A rig test's constructor receives it.</summary>
public sealed class Wine : IDisposable
{
    private static readonly string _prefix = Repository.At("artifacts", "rigs", "wine");
    private readonly Lazy<Finished> _server = new(StartServer);

    internal static bool IsEmulated => !OperatingSystem.IsWindows();

    internal static string WindowsPath(string path) =>
        IsEmulated ? "Z:" + Path.GetFullPath(path).Replace('/', '\\') : path;

    /// <summary>How many processes of this program are alive, in this rig.</summary>
    internal static int Count(string program) =>
        IsEmulated
            ? Directory
                .EnumerateDirectories("/proc")
                .Count(process =>
                    ReadOrEmpty(process, "cmdline")
                        .Split('\0')[0]
                        .EndsWith(Path.GetFileName(program), StringComparison.OrdinalIgnoreCase)
                    && ReadOrEmpty(process, "environ").Split('\0').Contains($"WINEPREFIX={_prefix}")
                )
            : Process.GetProcessesByName(Path.GetFileNameWithoutExtension(program)).Length;

    /// <summary>Runs numaio.exe. Paths in the arguments and the environment are those that Windows sees: relative, or from <see cref="WindowsPath"/>.</summary>
    internal Finished Cli(
        TempFolder folder,
        IEnumerable<string> arguments,
        Dictionary<string, string?>? environment = null
    )
    {
        using var process = StartCli(folder, arguments, environment);
        return Programs.Finish(process);
    }

    internal Process StartCli(
        TempFolder folder,
        IEnumerable<string> arguments,
        Dictionary<string, string?>? environment = null
    ) => Start(() => Published.WindowsNumaIo, folder.Root, arguments, environment);

    /// <param name="program">Asked for only when the test will not be skipped.</param>
    internal Process Start(
        Func<string> program,
        string folder,
        IEnumerable<string> arguments,
        Dictionary<string, string?>? environment = null
    )
    {
        Skip.If(IsEmulated && Programs.Find("wine") is null, "Wine is not installed. scripts/test.sh installs it.");
        Dictionary<string, string?> variables = new(environment ?? []);
        variables.TryAdd("NUMAIO_STATE_DIR", WindowsPath(Path.Combine(folder, "state")));
        if (!IsEmulated)
        {
            return Programs.Start(program(), arguments, variables, folder);
        }

        _server.Value.Expect(0);
        return Programs.Start("wine", [program(), .. arguments], InPrefix(variables), folder);
    }

    public void Dispose()
    {
        if (_server.IsValueCreated)
        {
            Programs.Run("sh", ["-c", "wineserver -k; wineserver -w"], InPrefix([]));
        }
    }

    // Wine's services inherit the output of whatever starts them, and would hold a test's pipes open. So they start here, and stay.
    private static Finished StartServer() =>
        Programs.Run(
            "sh",
            [
                "-ec",
                """
                mkdir -p "$WINEPREFIX"
                trap 'cat "$WINEPREFIX.log" >&2' EXIT
                {
                    wineserver -k && wineserver -w
                    wineserver -p
                    WINEDLLOVERRIDES='mscoree=;mshtml=' wine wineboot -i
                    wine winecfg -v win10
                } >"$WINEPREFIX.log" 2>&1
                """,
            ],
            InPrefix([])
        );

    private static Dictionary<string, string?> InPrefix(Dictionary<string, string?> variables) =>
        new(variables)
        {
            ["WINEPREFIX"] = _prefix,
            ["WINEDEBUG"] = "-all",
            ["DISPLAY"] = null,
            ["DOTNET_STARTUP_HOOKS"] = WindowsPath(Path.Combine(AppContext.BaseDirectory, "NumaIo.WineHook.dll")),
            ["DOTNET_ROOT"] = null,
        };

    internal static string ReadOrEmpty(string folder, string name)
    {
        try
        {
            return File.ReadAllText(Path.Combine(folder, name));
        }
        catch (Exception error) when (error is IOException or UnauthorizedAccessException)
        {
            return "";
        }
    }
}
