using System.Globalization;
using System.Text.RegularExpressions;

namespace NumaIo.Tracing.Perf;

/// <param name="Frame">Where it fell, in a recording without stacks; otherwise empty.</param>
internal sealed record SampleLine(bool IdleThread, double Time, double Period, string Event, string Frame);

/// <summary>The lines of <c>perf script</c>, with our fields or with its default ones.</summary>
internal static partial class PerfLines
{
    public static SampleLine? Sample(string line) =>
        SamplePattern().Match(line) is { Success: true, Groups: var parts }
            ? new(
                parts["thread"].Value == "0",
                Number(parts["time"]),
                Number(parts["period"]),
                parts["event"].Value,
                parts["frame"].Value
            )
            : null;

    /// <summary>Reads <c>ffffffff81ca65f0 blk_update_request ([kernel.kallsyms])</c>.</summary>
    public static (ulong Address, string Symbol, string File)? Frame(string line)
    {
        var text = line.AsSpan().Trim();
        var (space, bracket) = (text.IndexOf(' '), text.LastIndexOf(" ("));
        if (
            bracket < 0
            || text[^1] != ')'
            || !ulong.TryParse(text[..space], NumberStyles.AllowHexSpecifier, null, out var address)
        )
        {
            return null;
        }

        return (address, text[space..bracket].Trim().ToString(), text[(bracket + 2)..^1].ToString());
    }

    public static int? Cpus(string line) =>
        CpusPattern().Match(line) is { Success: true } match ? (int)Number(match.Groups[1]) : null;

    public static long? Lost(string line) =>
        LostPattern().Match(line) is { Success: true } match ? (long)Number(match.Groups[1]) : null;

    private static double Number(Group digits) =>
        digits.Success ? double.Parse(digits.ValueSpan, CultureInfo.InvariantCulture) : 0;

    [GeneratedRegex(
        @"(^|[ /])(?<thread>-?[0-9]{1,10}) +(\[[0-9]{1,5}\] +)?(?<time>[0-9]{1,12}\.[0-9]{1,9}): +((?<period>[0-9]{1,18}) +)?(?<event>\S{1,200}):( +(?<frame>.*))?$"
    )]
    private static partial Regex SamplePattern();

    [GeneratedRegex("^# nrcpus online : ([0-9]{1,5})$")]
    private static partial Regex CpusPattern();

    [GeneratedRegex("PERF_RECORD_LOST lost ([0-9]{1,12})")]
    private static partial Regex LostPattern();
}
