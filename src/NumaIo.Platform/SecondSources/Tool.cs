using NumaIo.Model.Text;
using NumaIo.Platform.Processes;

namespace NumaIo.Platform.SecondSources;

/// <summary>Asks one of the system's own programs, which ends with NumaIo if it hangs.</summary>
internal static class Tool
{
    private static readonly TimeSpan Limit = TimeSpan.FromSeconds(60);

    // With the module path of a PowerShell 7 that started NumaIo, Windows PowerShell cannot load its own cmdlets.
    private static readonly Dictionary<string, string?> Variables = new() { ["PSModulePath"] = null };

    /// <summary>What it printed. One that fails or overstays after printing something still counts.</summary>
    /// <exception cref="IOException">It failed and printed nothing.</exception>
    public static string Output(params string[] command)
    {
        var (launch, output) = ChildProcess.Run(command, Limit, CancellationToken.None, environment: Variables);
        var text = Charset.Decode(output.Stdout).Trim();
        if (text.Length > 0 || launch.ExitCode == 0)
        {
            return text;
        }

        var ending = launch.ExitCode is { } code ? $"exited with {code}" : "did not answer";
        throw new IOException($"{Path.GetFileName(command[0])} {ending}. {launch.Stderr.Split('\n')[0]}".Trim());
    }
}
