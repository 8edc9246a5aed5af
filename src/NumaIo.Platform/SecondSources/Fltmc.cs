using System.Text;
using System.Text.RegularExpressions;
using NumaIo.Platform.Probing;
using NumaIo.Platform.Processes;

namespace NumaIo.Platform.SecondSources;

/// <summary>Asks the filter manager's own tool, which answers only administrators.</summary>
public static partial class Fltmc
{
    /// <param name="letter">Such as <c>C:</c>.</param>
    public static Reading<string[]> Minifilters(IProbes probes, string letter) =>
        probes.Decode(
            $"self-test|fltmc {letter}",
            () => ProbeResult.Of(Tool.Output(SystemTool.InWindows("fltmc.exe"), "instances", "-v", letter)),
            data => Decode(Encoding.UTF8.GetString(data))
        );

    // The headings and errors are translated, so the table is known by the rule under its headings.
    private static string[]? Decode(string output) =>
        output.IndexOf("\n-----", StringComparison.Ordinal) is >= 0 and var rule
            ? [.. NameThenAltitude().Matches(output[rule..]).Select(row => row.Groups[1].Value)]
            : null;

    [GeneratedRegex(@"^(\S.*?)  +[0-9]+(\.[0-9]+)? ", RegexOptions.Multiline)]
    private static partial Regex NameThenAltitude();
}
