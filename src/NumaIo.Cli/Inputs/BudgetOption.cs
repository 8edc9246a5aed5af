using System.CommandLine;
using NumaIo.Model;
using NumaIo.Model.Text;
using NumaIo.Planning.Investigating;

namespace NumaIo.Cli.Inputs;

/// <summary>The time that experiments or searches may take.</summary>
internal static class BudgetOption
{
    private const int Week = 7 * 24 * 3600;

    public static Option<string> Option { get; } =
        Described("The most time for all of the folder's experiments [default: 10m]");

    public static int Seconds(ParseResult line) => Seconds(line, Option) ?? Investigation.DefaultBudgetSeconds;

    public static Option<string> Described(string description) => CampaignOptions.Text("--budget", "TIME", description);

    public static int? Seconds(ParseResult line, Option<string> option)
    {
        if (line.GetValue(option) is not { } text)
        {
            return null;
        }

        return Units.TrySeconds(text, out var seconds) && seconds is > 0 and <= Week
            ? (int)seconds
            : throw new NumaIoException(
                "bad-arguments",
                $"--budget: '{text}' is not a time from 1 second to a week. Use one such as 90s, 10m or 1h."
            );
    }
}
