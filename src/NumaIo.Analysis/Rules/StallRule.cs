using NumaIo.Analysis.Figures;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Metrics;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

/// <summary>One finding for each thing that stalls point at, which quotes the longest.</summary>
public static class StallRule
{
    public const string Id = "stall";

    internal static IEnumerable<Finding> Check(CampaignFigures analysis) =>
        analysis
            .Points.SelectMany(StallEvent.Of)
            .OrderByDescending(stall => stall.Stall.Seconds)
            .GroupBy(stall => stall.Source)
            .Select(stalls => Of(analysis, [.. stalls]));

    /// <summary>What to say as soon as a run has ended, since the findings may be days away. Null without a stall.</summary>
    public static string? Notice(RunStep run, Campaign campaign)
    {
        string? Told(RunStep part, string? stream)
        {
            var stalls = (
                from drive in part.WithPauses(campaign).Drives
                where drive.Measurement is not null
                from stall in Consistency.Stalls(drive.Measurement!)
                select (drive.Key, stall.Seconds)
            ).ToList();
            return stalls.Count == 0
                ? null
                : $"{(stream is null ? "" : $"Stream '{stream}' on ")}{Display.Names(stalls.Select(stall => stall.Key))} "
                    + $"stalled for {(stalls.Count > 1 ? "up to " : "")}{StallText.Length(stalls.Max(stall => stall.Seconds))}.";
        }

        var streams = run.Point.Workload.Streams?.Select((stream, index) => Told(run.OfStream(index), stream.Name));
        return Told(run, null) ?? streams?.OfType<string>().FirstOrDefault();
    }

    private static Finding Of(CampaignFigures analysis, List<StallEvent> stalls)
    {
        var longest = stalls[0];
        var (cause, advice) = Explain(longest);
        var pairs = stalls.SelectMany(stall => stall.Keys.Select(key => (stall.Point.Point.Id, Key: key))).ToList();
        return new Finding(
            Id,
            Severity.Warning,
            $"With {analysis.Name(longest.Point)}, {StallText.Who(longest)} stalled{(longest.Positions.Count > 1 ? " together" : "")} "
                + $"for {StallText.Length(longest.Stall.Seconds)}, {StallText.When(longest)}.",
            cause,
            advice
        )
        {
            Detail = Display.Sentences(StallEvidence.Of(longest), Others(stalls)) is { Length: > 0 } text ? text : null,
            Quoted = longest.Point,
            Points = [.. pairs.Select(pair => pair.Id).Distinct()],
            Drives = [.. pairs.Select(pair => pair.Key).Distinct()],
            Pairs = pairs.ToHashSet(),
        };
    }

    private static string? Others(List<StallEvent> stalls)
    {
        if (stalls.Count == 1)
        {
            return null;
        }

        var total =
            $"It is the longest of {Display.Count(stalls.Count, "stall")} of this kind, "
            + $"which took {StallText.Length(stalls.Sum(stall => stall.Stall.Seconds))} in all";
        var counts = stalls.SelectMany(stall => stall.Keys).GroupBy(key => key).ToList();
        if (counts.Count == 1 || stalls.TrueForAll(stall => stall.IsOfAll))
        {
            return total + ".";
        }

        var byDrive = counts
            .OrderByDescending(drive => drive.Count())
            .Select(drive => $"{drive.Key} ({Display.Number(drive.Count())})");
        return $"{total}, on {Display.Names(byDrive)}.";
    }

    private static (string Cause, string Advice) Explain(StallEvent stall) =>
        stall.Source switch
        {
            StallSource.Host => (
                "That points at the host, or at something that all the drives share, and not at a drive.",
                "Look for what ran at that time: a snapshot, a scan, a firmware interrupt or sleep."
            ),
            StallSource.Stream => (
                "The other streams went on, so this one was starved: by the drive, which may hold back one kind of I/O, or on its CPUs.",
                "Measure that stream alone, to see whether it takes the others to stall it."
            ),
            StallSource.Drive when stall.Positions.Count > 1 => (
                "Other drives went on, which points at something that these share: a switch, a port, CPUs or their firmware.",
                "Move one of them to another port, and see whether it still stalls with the rest."
            ),
            StallSource.Drive => (
                "Other drives went on, which points at the drive (garbage collection, error recovery or a reset), its slot or its CPUs.",
                "Swap it with another drive to see whether the stall moves, and keep its logs for the vendor."
            ),
            _ => (
                "No other device is known to have been working then, so this cannot tell a drive's stall from the host's.",
                "Measure two separate drives together: a stall of the host stops both."
            ),
        };
}
