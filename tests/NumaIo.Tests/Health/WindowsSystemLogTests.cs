using System.Globalization;
using System.Text.RegularExpressions;
using NumaIo.Platform.Health;

namespace NumaIo.Tests.Health;

/// <summary>On a synthetic System log that knows only record numbers.</summary>
public class WindowsSystemLogTests
{
    private static readonly ILookup<string, string> Names = Enumerable
        .Range(1, 2)
        .ToLookup(port => $@"\Device\RaidPort{port}", port => $"S{port}");

    private readonly List<(long Number, int Port)> _resets = [(41, 1)];

    [Fact]
    public void Only_what_is_logged_after_the_start_counts()
    {
        using var reader = new WindowsSystemLog(Query);
        _resets.Add((42, 2));

        var log = reader.Read(Names);

        Assert.Equal(["S2"], Assert.Single(log.Events).Drives);
        Assert.Null(log.Unknown);
    }

    [Fact]
    public void A_log_that_was_cleared_gives_what_it_has_and_says_so()
    {
        using var reader = new WindowsSystemLog(Query);
        _resets[0] = (1, 2);

        var log = reader.Read(Names);

        Assert.Equal(["S2"], Assert.Single(log.Events).Drives);
        Assert.Contains("cleared", log.Unknown);
    }

    [Fact]
    public void A_log_that_cannot_be_read_is_not_an_empty_one() =>
        Assert.Contains(
            "denied",
            Assert
                .Throws<IOException>(() => new WindowsSystemLog((_, _) => throw new IOException("Access is denied")))
                .Message
        );

    internal static string Reset(long number, int port) =>
        "<Event xmlns='http://schemas.microsoft.com/win/2004/08/events/event'><System><Provider Name='stornvme'/><EventID>129</EventID>"
        + $"<EventRecordID>{number}</EventRecordID></System>\n<EventData><Data>\\Device\\RaidPort{port}</Data></EventData></Event>";

    private List<string> Query(string xpath, int most)
    {
        var after =
            xpath == "*"
                ? 0
                : long.Parse(Regex.Match(xpath, @"EventRecordID>(\d+)").Groups[1].Value, CultureInfo.InvariantCulture);
        var events = _resets.Where(reset => reset.Number > after).Reverse().Take(most);
        return [.. events.Select(reset => Reset(reset.Number, reset.Port))];
    }
}
