using System.CommandLine;
using NumaIo.Model;
using NumaIo.Model.Text;
using NumaIo.Planning.Investigating;

namespace NumaIo.Cli.Inputs;

/// <summary>The time that <c>investigate</c> and <c>run --investigate</c> may spend on experiments.</summary>
internal static class BudgetOption
{
    private const int Week = 7 * 24 * 3600;

    public static Option<string> Option { get; } =
        CampaignOptions.Text("--budget", "TIME", "The most time for all of the folder's experiments [default: 10m]");

    public static int Seconds(ParseResult line)
    {
        if (line.GetValue(Option) is not { } text)
        {
            return Investigation.DefaultBudgetSeconds;
        }

        return Units.TrySeconds(text, out var seconds) && seconds is > 0 and <= Week
            ? (int)seconds
            : throw new NumaIoException(
                "bad-arguments",
                $"--budget: '{text}' is not a time from 1 second to a week. Use one such as 90s, 10m or 1h."
            );
    }
}
