using System.ComponentModel;
using System.Diagnostics;

namespace NumaIo.Platform.Processes;

/// <summary>Runs a program whose effects must outlive NumaIo, which those of a <c>ChildProcess</c> never do.</summary>
internal static class SystemTool
{
    private static readonly TimeSpan Limit = TimeSpan.FromMinutes(2);

    public static string InWindows(string name) => Path.Combine(Environment.SystemDirectory, name);

    public static (bool Succeeded, string Output) Run(string program, params string[] arguments)
    {
        try
        {
            using var process = Process.Start(new ProcessStartInfo(program, arguments) { RedirectStandardOutput = true, RedirectStandardError = true, CreateNoWindow = true })!;
            Task<string>[] streams = [process.StandardOutput.ReadToEndAsync(), process.StandardError.ReadToEndAsync()];
            if (!process.WaitForExit(Limit))
            {
                process.Kill();
                return (false, $"{program} did not answer");
            }

            // Something that it left running may hold the pipes open.
            Task.WaitAll(streams, TimeSpan.FromSeconds(5));
            var output = string.Concat(streams.Where(stream => stream.IsCompletedSuccessfully).Select(stream => stream.Result)).Replace("\0", "", StringComparison.Ordinal).Trim();
            return (process.ExitCode == 0, output.Length > 0 || process.ExitCode == 0 ? output : $"{program} exited with {process.ExitCode}");
        }
        catch (Win32Exception failure)
        {
            return (false, failure.Message);
        }
    }

    /// <summary>Null when it succeeded; otherwise what it said.</summary>
    public static string? Refusal(string program, params string[] arguments) => Run(program, arguments) is { Succeeded: false } refusal ? refusal.Output : null;
}
