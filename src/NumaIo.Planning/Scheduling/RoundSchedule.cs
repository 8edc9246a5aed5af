using NumaIo.Analysis.Preconditioning;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;

namespace NumaIo.Planning.Scheduling;

/// <summary>The rounds that the runs of one kind of access need. Drives that are already steady take part too, so that they do not idle.</summary>
internal sealed class RoundSchedule
{
    private readonly PreconditionSettings _settings;
    private readonly List<DriveCondition> _conditions;
    private readonly RoundWork _round;
    private readonly double[] _idleSeconds;

    public RoundSchedule(
        Situation situation,
        PreconditionSettings settings,
        IGrouping<Access, MeasureWork> runs,
        Func<Target, bool> droppedOut
    )
    {
        _settings = settings;
        var (campaign, next) = (situation.Campaign, runs.First().Point.Workload);
        var drives = runs.SelectMany(run => run.Point.Drives)
            .Select(drive => drive.Target)
            .Distinct()
            .Where(target => !droppedOut(target))
            .Select(target => (Target: target, Condition: new DriveCondition(situation, settings, target, next)))
            .Where(drive => !drive.Condition.Failed)
            .ToList();
        _conditions = drives.ConvertAll(drive => drive.Condition);
        _idleSeconds = [.. _conditions.Select(condition => condition.IsDecided ? condition.IdleSeconds : 0)];

        // The heaviest workload wears the flash in soonest. A drive keeps the CPUs that it has in the largest point of one placement.
        var points = situation
            .Plan.Points.Where(point => Access.Of(point.Workload) == runs.Key)
            .OrderByDescending(point => point.Drives.Count)
            .ToList();
        var workload = points
            .Where(point => point.Drives.Count == points[0].Drives.Count)
            .Select(point => point.Workload)
            .MaxBy(heavy => Access.RoundOf(heavy).PerStream().Sum(Rating.Depth))!;
        var placed = points
            .Where(point => point.Workload == workload && point.Kind != PointKind.EachNode)
            .GroupBy(point => point.Placement)
            .Take(1)
            .SelectMany(placement => placement)
            .SelectMany(point => point.Drives)
            .ToLookup(drive => drive.Target);
        _round = new(
            Access.RoundOf(workload),
            [
                .. drives.Select(drive =>
                    placed[drive.Target].FirstOrDefault() ?? new(drive.Target, [], Locality.Unknown)
                ),
            ],
            [.. _conditions.Select(condition => condition.Rounds + 1)]
        )
        {
            Seconds = settings.RoundSeconds
                ?? campaign.Soak?.FirstPartOf(campaign.DurationSeconds)
                ?? campaign.DurationSeconds,
        };
    }

    /// <summary>The fewest rounds that could settle every drive.</summary>
    public IEnumerable<Work> First() =>
        Enumerable.Repeat(
            _round,
            _conditions
                .Where(condition => !condition.IsDecided)
                .Select(condition => Math.Max(1, SteadyState.Window - condition.Rounds))
                .DefaultIfEmpty()
                .Max()
        );

    /// <summary>For the estimate: the rounds that will follow a run, if it leaves a drive idle for too long. Call it for each run in turn.</summary>
    public IEnumerable<Work> After(MeasureWork run, MeasureWork next)
    {
        var loads = DriveCondition.KeepsLoaded(run.Point.Workload, next.Point.Workload);
        for (var position = 0; position < _idleSeconds.Length; position++)
        {
            var target = _round.Drives[position].Target;
            _idleSeconds[position] =
                loads && run.Point.Drives.Any(drive => drive.Target == target)
                    ? 0
                    : _idleSeconds[position] + run.Seconds;
        }

        if (!_round.Workload.Writes || !_idleSeconds.Any(idle => idle > _settings.MaxIdleSeconds))
        {
            return [];
        }

        Array.Clear(_idleSeconds);
        return Enumerable.Repeat(_round, SteadyState.Window);
    }
}
