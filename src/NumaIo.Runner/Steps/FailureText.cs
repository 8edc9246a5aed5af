using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Platform;

namespace NumaIo.Runner.Steps;

/// <summary>A failed step for the console: the reason, then the command, exit code and stderr of the processes that went wrong.</summary>
internal static class FailureText
{
    private const int MostLaunches = 3;
    private const int MostLines = 8;

    public static string Of(string reason, IReadOnlyList<Launch> launches)
    {
        var suspects = launches.Where(launch => launch.ExitCode != 0 || launch.Stderr.Length > 0).ToList();
        var details = (suspects.Count > 0 ? suspects : launches)
            .Take(MostLaunches)
            .SelectMany(launch =>
                (string[])
                    [
                        $"  command:   {OsConventions.Shell.Command(launch.Command)}",
                        $"  exit code: {(object?)launch.ExitCode ?? "none"}",
                        .. launch
                            .Stderr.Split('\n', StringSplitOptions.RemoveEmptyEntries | StringSplitOptions.TrimEntries)
                            .Take(MostLines)
                            .Select(line => $"  stderr:    {line}"),
                    ]
            );
        return string.Join('\n', [reason, .. details]);
    }
}
