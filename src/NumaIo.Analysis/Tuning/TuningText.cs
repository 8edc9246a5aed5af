using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Tuning;

/// <summary>What a search found, in the words that the console and the report share.</summary>
public static class TuningText
{
    private const double MostNoisePercent = 7.5;

    public static string Goal(TuningSettings? tuning)
    {
        var target = tuning is null ? "the target" : $"{Display.Brief(tuning.TargetPercent)}% of the peak";
        return $"The best setting is the cheapest that reaches {target}{Within(tuning?.MaxP99Ms)}: fewest cores first, then least depth.";
    }

    /// <summary>Of the first workload, the most drives with a winner.</summary>
    public static IReadOnlyList<string> Headline(IReadOnlyList<TuningResult> results)
    {
        var first = results.Where(result => result.Point.Workload.Name == results[0].Point.Workload.Name).ToList();
        var lead = first.MaxBy(result => (result.Best is not null, result.Point.Drives.Count, result.PeakIops))!;
        if (lead.Best is not { } best)
        {
            return [lead.End?.Reason ?? "No search has ended yet."];
        }

        var drives = (best.Machine?.Synthetic == true ? "synthetic " : "") + Noun(lead);
        var cores = lead.Cores is { } count ? $" on {Display.Count(count, "core")}" : "";
        var share = Display.Percent(100 * best.Iops?.Mean / lead.PeakIops);
        return
        [
            $"On {lead.Point.Workload.Name}, {Display.Count(best.DriveCount, drives)} gave {Display.Brief(best.Iops?.Mean)} IOPS{cores}, with {Setting.Of(best.Point)} for each.",
            $"That is {share} of the peak of {Display.Brief(lead.PeakIops)} IOPS{Within(lead.MaxP99Ms)}.",
            .. Notes(lead),
        ];
    }

    /// <summary>What the searches of one table share.</summary>
    public static string Series(TuningResult result)
    {
        var point = result.Point;
        var kind = point.Workload.Known.DefaultName();
        string?[] parts =
        [
            point.NumaProfile,
            point.Workload.Name,
            kind == point.Workload.Name ? null : kind,
            .. WorkloadKey.OptionalLabels(point.Workload.Known),
            point.Placement.Word(),
        ];
        return string.Join(", ", parts.OfType<string>());
    }

    public static string Drives(TuningResult result) => Display.Count(result.Point.Drives.Count, Noun(result));

    /// <summary>What a reader must know before using the winner.</summary>
    public static IEnumerable<string> Notes(TuningResult result)
    {
        if (!result.IsConfirmed)
        {
            var reason = result.End?.Reason ?? "The search has not ended.";
            yield return result.Best is null ? reason : $"It is not confirmed: {reason}";
        }

        if (result.Point.Workload.Rate is { } rate)
        {
            yield return $"The load was paced, so the peak is at most {rate.Describe()} for each {Noun(result)}.";
        }

        if (result.End?.Decision is { OutOfTime: true })
        {
            yield return "The search ran out of time, so a higher peak or a cheaper setting may have been missed.";
        }

        if (result.End?.Decision.NoisePercent is > MostNoisePercent and var noise)
        {
            yield return $"Runs of one setting varied by {Display.Percent(noise)}, which is too much to tell close settings apart. Stop other work on the machine, or raise --duration.";
        }

        if (result is { PeakNeedsAllThreads: true, End.Decision.Edge: { } edge } && !ReachedRate(result))
        {
            var limit = result.PeakNeedsAllDepth ? $"{edge}" : Display.Count(edge.Threads, "thread");
            yield return $"The peak lies at the edge of what could be tried, {limit} for each {Noun(result)}, so there may be more to be had.";
        }

        if (result.FailedRuns.ToList() is [var first, ..] failed)
        {
            var count =
                failed.Count == 1
                    ? "1 run failed and is in no figure. The error"
                    : $"{failed.Count} runs failed and are in no figure. The first error";
            yield return $"{count}: {first.Failure?.TrimEnd('.')}.";
        }

        var devices = result.Point.Drives.Select(drive => drive.Target.Device).OfType<string>().ToList();
        if (devices.Distinct().Count() < devices.Count)
        {
            yield return "The files share one device, so this is not what as many drives would need.";
        }
    }

    private static string Within(double? maxP99Ms) =>
        maxP99Ms is { } limit ? $" within a p99 latency of {Display.Brief(limit)} ms" : "";

    private static bool ReachedRate(TuningResult result) =>
        result.PeakIops >= (1 - Rate.Tolerance) * result.Point.Workload.RateIops * result.Point.Drives.Count;

    private static string Noun(TuningResult result) => Target.NounOf(result.Point.Drives.Select(drive => drive.Target));
}
