using NumaIo.Analysis.Preconditioning;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Model.Results;

namespace NumaIo.Planning.Scheduling;

/// <summary>
/// The random writes that must come before any round of a workload that scatters. A filled drive is fast, and level, until its spare
/// flash is used up, so rounds alone would take that for steady state.
/// </summary>
internal sealed class RandomFillSchedule
{
    // Smaller blocks would only take longer, and larger ones only take memory.
    private const int SmallestBlock = 4 << 10;
    private const int LargestBlock = 128 << 10;

    private readonly Situation _situation;
    private readonly List<RandomFillDrive> _wanting = [];
    private readonly HashSet<Target> _givenUp = [];
    private readonly int _blockSize;

    /// <param name="pending">In the order in which they will run.</param>
    public RandomFillSchedule(
        Situation situation,
        PreconditionSettings settings,
        IEnumerable<Point> pending,
        FillSchedule fill
    )
    {
        _situation = situation;
        var points = pending.Where(point => Access.Of(point.Workload).Scatters).ToList();
        _blockSize = Math.Clamp(points.FirstOrDefault()?.Workload.BlockSize ?? 0, SmallestBlock, LargestBlock);
        var targets = points.SelectMany(point => point.Drives).Select(drive => drive.Target).Distinct();
        foreach (var target in targets.Where(target => !fill.GaveUpOn(target)))
        {
            var writes = WritesOf(target, situation.History);
            writes = fill.Unfilled.Contains(target) ? writes.Refilled() : writes;
            var wanted = settings.RandomBytes(target);
            if (writes.RandomBytes >= wanted)
            {
                continue;
            }

            if (writes.Failure is not null && (!situation.RetryFailed || FailedRecently(target)))
            {
                _givenUp.Add(target);
                continue;
            }

            var rate = writes.BytesPerSecond ?? RandomWriteRate.Expected(situation.Campaign, target, _blockSize);
            _wanting.Add(new(target, wanted, writes.RandomBytes, rate));
        }
    }

    public bool GaveUpOn(Target target) => _givenUp.Contains(target);

    /// <summary>A drive that has had enough rests, so a small one is not worn for the sake of a large one.</summary>
    public IEnumerable<RandomFillWork> Remaining()
    {
        if (_wanting.Count == 0)
        {
            yield break;
        }

        var chunk = new RandomFillWork(_blockSize, _wanting)
        {
            Fill = _situation.History.OfType<RandomFillStep>().Count(step => step.Finished) + 1,
            OthersFailed = _givenUp.Count > 0,
            Seconds = RandomFillWork.LongestSeconds,
        };
        for (var left = _wanting.Max(drive => drive.SecondsLeft); left > 0; left -= chunk.Seconds)
        {
            yield return left < chunk.Seconds ? chunk with { Seconds = left } : chunk;
        }
    }

    private DriveWrites WritesOf(Target target, IEnumerable<Step> steps) =>
        DriveWrites.Of(_situation.Campaign, target.Key, steps);

    private bool FailedRecently(Target target) => WritesOf(target, _situation.Recent).Failure is not null;
}
