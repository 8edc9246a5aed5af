using NumaIo.Analysis.Preconditioning;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Model.Results;

namespace NumaIo.Planning.Scheduling;

/// <summary>The fill that the runs still to come need: all drives at once, in chunks.</summary>
internal sealed class FillSchedule
{
    private readonly Situation _situation;
    private readonly List<(Target Target, FillProgress Progress)> _unfilled = [];
    private readonly HashSet<string> _givenUp = [];

    public FillSchedule(Situation situation, IEnumerable<Point> pending)
    {
        _situation = situation;
        foreach (var uses in pending.SelectMany(point => point.Drives.Select(drive => (drive.Target, Access.Of(point.Workload).Scatters))).GroupBy(use => use.Target))
        {
            // Reads and sequential writes run before any random write, so this is only for a later NUMA profile or a retry.
            var progress = ProgressOf(situation, uses.Key);
            progress = progress.Scattered && uses.Any(use => !use.Scatters) ? progress.Restarted() : progress;
            if (progress.Failure is not null && (!situation.RetryFailed || FailedRecently(uses.Key)))
            {
                _givenUp.Add(uses.Key.Key);
            }
            else if (!progress.IsComplete)
            {
                _unfilled.Add((uses.Key, progress));
            }
        }
    }

    /// <summary>A scratch file is made anew by each command.</summary>
    public static FillProgress ProgressOf(Situation situation, Target target) =>
        FillProgress.Of(target.Key, target.SizeBytes ?? 0, target.Kind == TargetKind.Raw ? situation.History : situation.Recent);

    public IEnumerable<Target> Unfilled => _unfilled.Select(drive => drive.Target);

    public bool GaveUpOn(Target target) => _givenUp.Contains(target.Key);

    /// <summary>Only whole drives, and never one whose first fill has written anything. An earlier command's failed trim gets another try until then.</summary>
    public IEnumerable<PurgeWork> Purges() =>
        Unfilled
            .Where(target => target.Kind == TargetKind.Raw && _situation.Campaign.Precondition is { Purge: true })
            .Where(target => !_situation.History.OfType<FillStep>().Any(fill => fill.Drives.Any(part => part.Key == target.Key && part.To > part.From)))
            .Where(target => !_situation.Earlier.OfType<PurgeStep>().Any(purge => purge.Key == target.Key && purge.NotTrimmed is null))
            .Where(target => !_situation.Recent.OfType<PurgeStep>().Any(purge => purge.Key == target.Key))
            .Select(target => new PurgeWork(target) { Seconds = PurgeWork.AssumedSeconds });

    public IEnumerable<FillWork> Remaining()
    {
        if (_unfilled.Count == 0)
        {
            yield break;
        }

        // DiskSpd cannot stop at the end of a range, so a chunk lasts until the first drive should get there.
        var pieces = _unfilled.ConvertAll(drive => drive.Progress.Next(drive.Target));
        var first = _unfilled.Exists(drive => drive.Progress.Stalled)
            ? FillWork.LongestSeconds
            : _unfilled.Zip(pieces, (drive, piece) => SecondsFor(piece.To - piece.From, drive.Progress)).Min();
        var work = new FillWork(pieces, [.. _unfilled.Select(drive => drive.Progress)])
        {
            Fill = _situation.History.OfType<FillStep>().Count(step => step.Finished) + 1,
            OthersFailed = _givenUp.Count > 0,
            Seconds = Math.Min(first, FillWork.LongestSeconds),
        };
        yield return work;
        for (var left = _unfilled.Max(drive => SecondsFor(drive.Progress.BytesLeft, drive.Progress)) - work.Seconds; left > 0; left -= FillWork.LongestSeconds)
        {
            yield return work with { Seconds = Math.Min(left, FillWork.LongestSeconds) };
        }
    }

    private static double SecondsFor(long bytes, FillProgress progress) => Math.Floor(bytes / (progress.BytesPerSecond ?? FillProgress.AssumedBytesPerSecond)) + 1;

    private bool FailedRecently(Target target) => FillProgress.Of(target.Key, target.SizeBytes ?? 0, _situation.Recent).Failure is not null;
}
