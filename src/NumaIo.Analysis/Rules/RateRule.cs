using NumaIo.Analysis.Figures;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Metrics;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

public static class RateRule
{
    public const string NotReachedId = "rate-not-reached";
    public const string ExceededId = "rate-exceeded";

    /// <summary>A thread needs some time between a completion and its next I/O, so a full queue is never quite full.</summary>
    private const double FullQueueShare = 0.7;

    internal static IEnumerable<Finding> Check(CampaignFigures analysis)
    {
        var all = analysis.Points.SelectMany(point => Pacing.PerStream(point)).ToList();
        var below = all.FindAll(drive => drive.BelowRate() is not null);

        // The lowest rate that was missed says where a sweep ends.
        if (below.MinBy(drive => (drive.Point.Point.Workload.RateIops, drive.BelowRate())) is { } first)
        {
            var (cause, advice) = Explain(first, all);
            yield return Describe(analysis, NotReachedId, below, first, first.BelowRate()!.Value) with
            {
                Cause = cause,
                Advice = advice,
            };
        }

        var above = all.FindAll(drive => drive.AboveRate() is not null);
        if (above.MaxBy(drive => drive.AboveRate() / drive.Point.Point.Workload.RateIops) is { } most)
        {
            yield return Describe(analysis, ExceededId, above, most, most.AboveRate()!.Value) with
            {
                Cause = "The engine was likely making up for I/Os that it owed from before the measurement began.",
                Advice = "Lengthen the warm-up.",
            };
        }
    }

    private static Finding Describe(
        CampaignFigures analysis,
        string id,
        List<DriveAtPoint> drives,
        DriveAtPoint quoted,
        double iops
    )
    {
        var others = drives.FindAll(drive => drive.Key != quoted.Key);
        var whole = analysis.Points.First(point => point.Point.Id == quoted.Point.Point.Id);
        return new Finding(id, Severity.Warning, $"With {analysis.Name(whole)}, {Pacing.Figures(quoted, iops)}.")
        {
            Quoted = whole,
            Detail = Display.Sentences(
                "Its latencies are not those of that load.",
                others.Count > 0 ? $"The same holds for {Wording.Keys(others)}." : null,
                analysis.Extent(drives)
            ),
        }.About(drives);
    }

    private static (string? Cause, string Advice) Explain(DriveAtPoint drive, List<DriveAtPoint> all)
    {
        if (CpuSaturatedRule.IsFull(drive))
        {
            return ("Its CPUs were full.", "Give it more threads, or free its CPUs.");
        }

        if (LinkSaturatedRule.IsFull(drive))
        {
            return ("Its PCIe link was full.", "Lower the rate.");
        }

        var amongFewer = all.Exists(other =>
            other.Key == drive.Key
            && other.Line.Equals(drive.Line)
            && other.Point.DriveCount < drive.Point.DriveCount
            && other.ReachedRate()
        );
        return amongFewer
            ? (
                "It reached the rate among fewer drives, so something that they share is the likely limit.",
                "Lower the rate, or load fewer drives."
            )
            : ByQueue(drive);
    }

    // Little's law: the I/Os in flight are the IOPS times the mean latency.
    private static (string? Cause, string Advice) ByQueue(DriveAtPoint drive)
    {
        var workload = drive.Point.Point.Workload;
        var depth = Rating.Depth(workload);
        if (depth == 0 || drive.Summary[MetricTable.MeanLatency]?.Mean is not (> 0 and var latency))
        {
            return (null, "Measure without the rate, to see what the drive can give.");
        }

        var most = depth * 1000 / latency;
        if (drive.Iops < FullQueueShare * most && most > workload.RateIops)
        {
            return (
                "Its queue had room on average, so the engine's threads were likely kept waiting, or the drive paused.",
                "Give it more threads, and stop other work on the host."
            );
        }

        var needed = Math.Max(depth + 1, Math.Ceiling(workload.RateIops!.Value * latency / 1000));
        return (
            $"A total depth of {depth} at a mean latency of {Display.Brief(latency)} ms gives at most {workload.Rate!.Value.Show(most, workload.BlockSize)}.",
            $"Raise threads times depth to {Display.Number(needed)} or more. If only the latency rises, the drive can give no more."
        );
    }
}
