using NumaIo.Model.Points;
using NumaIo.Model.Results;

namespace NumaIo.Planning.Scheduling;

/// <summary>The parts that each soak still lacks. A failed part is measured again, and a drive that keeps failing is left out.</summary>
public static class SoakSource
{
    /// <summary>A drive that has failed this often since a part last counted it is left out, so that the others can go on.</summary>
    public const int MostFailures = 3;

    // Straight after another part, the load only has to reach every drive again.
    private const int SeamWarmupSeconds = 2;

    /// <summary>The keys of the drives that a soak has given up on.</summary>
    public static IReadOnlyList<string> LeftOut(Situation situation, Point point, int repeat) =>
        LeftOut(point, [.. BySoak(situation.Settled<RunStep>())[(point.Id, repeat)]]);

    internal static IEnumerable<MeasureWork> Runs(Situation situation)
    {
        var (made, settled) = (BySoak(situation.History.OfType<RunStep>()), BySoak(situation.Settled<RunStep>()));
        return from repeat in Enumerable.Range(1, situation.Campaign.Repeats)
            from point in situation.Plan.Points
            let leftOut = LeftOut(point, [.. settled[(point.Id, repeat)]])
            where leftOut.Count < point.Drives.Count
            from part in Parts(situation, point, repeat, [.. made[(point.Id, repeat)]], leftOut)
            select part;
    }

    private static IEnumerable<MeasureWork> Parts(
        Situation situation,
        Point point,
        int repeat,
        List<RunStep> made,
        List<string> leftOut
    )
    {
        var settings = situation.Campaign.Soak!;
        var loaded = point with { Drives = [.. point.Drives.Where(drive => !leftOut.Contains(drive.Target.Key))] };
        var left =
            situation.Campaign.WholeSecondsOf(point.Workload)
            - made.Where(part => part.Counts).Sum(part => part.Part!.Seconds);
        var number = made.Max(part => part.Part?.Number) ?? 0;
        var last = number + settings.PartsIn(left);
        var warmup = situation.Campaign.TimingOf(point.Workload).WarmupSeconds;
        var isWarm =
            made is [.., { Counts: true } latest]
            && situation.Recent is [.., var step]
            && ReferenceEquals(step, latest);
        while (left > 0)
        {
            var seconds = settings.FirstPartOf(left);
            var lead = isWarm ? Math.Min(warmup, SeamWarmupSeconds) : warmup;
            yield return new(loaded, repeat)
            {
                Part = new(point, ++number, last),
                Timing = (lead, seconds),
                Seconds = lead + seconds,
            };
            (left, isWarm) = (left - seconds, true);
        }
    }

    private static ILookup<(string Point, int Repeat), RunStep> BySoak(IEnumerable<RunStep> runs) =>
        runs.Where(run => run.Part is not null).ToLookup(part => (part.Point.Id, part.Repeat));

    private static List<string> LeftOut(Point point, List<RunStep> parts) =>
        [
            .. point
                .Drives.Where((_, position) => Failures(parts, position) >= MostFailures)
                .Select(drive => drive.Target.Key),
        ];

    // A failure that names no drive is every drive's, so a soak whose engine is broken comes to an end.
    private static int Failures(List<RunStep> parts, int position) =>
        parts
            .Skip(parts.FindLastIndex(part => part.Counts && part.Drives[position].Measurement is not null) + 1)
            .Count(part =>
                !part.Counts
                && (part.Drives[position].Failure is not null || part.Drives.All(drive => drive.Failure is null))
            );
}

/// <summary>Marks a run that is yet to be made as a part of a soak.</summary>
/// <param name="Whole">The soak's point, with any drives that are left out.</param>
/// <param name="Last">The number that the last part will have, if none fails.</param>
public sealed record PartToRun(Point Whole, int Number, int Last);
