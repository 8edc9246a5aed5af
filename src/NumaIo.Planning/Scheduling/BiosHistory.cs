using NumaIo.Model.Numa;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Planning.Scheduling;

/// <summary>What a campaign has done to the BIOS, and from that what it does next. Every restart is counted here, so none can loop.</summary>
public sealed class BiosHistory(IEnumerable<Step> history)
{
    private const int MostMisses = 2;

    // One more than the misses, for a restart that was recorded but never happened. It holds even if boot ids cannot be trusted.
    private const int MostRestarts = MostMisses + 1;

    private readonly List<BiosStep> _steps = [.. history.OfType<BiosStep>()];

    public bool EverStaged => _steps.Exists(step => step.Action == BiosAction.Stage);

    public bool NeedsRestoring => Since(BiosAction.Restored).Any(step => step.Action == BiosAction.Stage);

    public string? SystemId => _steps.Select(step => step.SystemId).FirstOrDefault(id => id is not null);

    /// <summary>The restart whose result has not been recorded yet.</summary>
    public BiosStep? OpenRestart =>
        _steps.FindLast(step => step.Action != BiosAction.Retry) is { Action: BiosAction.Restart } last ? last : null;

    /// <summary>The value that each attribute had before the campaign first changed it.</summary>
    public IReadOnlyDictionary<string, string> Originals =>
        _steps
            .Where(step => step.Action == BiosAction.Stage)
            .SelectMany(step => step.Changes)
            .DistinctBy(change => change.Name)
            .ToDictionary(change => change.Name, change => change.From);

    public IEnumerable<BiosStep> Failures => BiosStep.Failures(_steps);

    private IEnumerable<BiosStep> Counted => Since(BiosAction.Retry, BiosAction.Restored);

    /// <summary>Whether a pending change is this campaign's own.</summary>
    public bool Staged(BiosChange pending) =>
        _steps.SelectMany(step => step.Changes).Any(change => (change.Name, change.To) == (pending.Name, pending.To));

    /// <summary>What this boot says about earlier steps; null when it says nothing new.</summary>
    public BiosStep? Review(Situation now)
    {
        bool Reached(BiosStep aim) => !now.SmtIsWrong() && (aim.Profile is null || aim.Profile == now.Plan.NumaProfile);
        if (
            OpenRestart is { } restart
            && (restart.BootId is null || restart.BootId != now.Machine.Host.BootId || Reached(restart))
        )
        {
            var seen = BiosInstructions.Name(
                now.Plan.NumaProfile ?? "no profile that matches both the topology and the BIOS",
                now.Campaign.Smt is null ? null : now.Machine.HasSmt()
            );
            return Reached(restart)
                ? new() { Action = BiosAction.Took, Profile = restart.Profile }
                : new()
                {
                    Action = BiosAction.Missed,
                    Profile = restart.Profile,
                    Note = $"The machine came up in {seen}.",
                };
        }

        return Failures.FirstOrDefault(Reached) is { } given
            ? new() { Action = BiosAction.Took, Profile = given.Profile }
            : null;
    }

    /// <summary>Stage, GaveUp or Restore, for when this boot has no more work; null when all is done.</summary>
    public BiosStep? Next(Situation now, IReadOnlyList<Boot> boots)
    {
        // Every boot of one retry is given --retry-failed, and must not try again what an earlier one has.
        var retried = _steps.FindLast(step => step.Action == BiosAction.Retry)?.Number ?? 0;
        var settled = now.RetryFailed
            ? now with
            {
                Earlier = [.. now.History.Where(step => step.Number <= retried)],
                Recent = [.. now.History.Where(step => step.Number > retried)],
            }
            : now;
        var givenUp = Since(BiosAction.Retry)
            .Where(step => step.Action == BiosAction.GaveUp)
            .Select(step => step.Profile);
        if (PendingProfiles.Of(settled, boots).Except(givenUp).ToList() is not [var profile, ..])
        {
            return NeedsRestoring ? new() { Action = BiosAction.Restore } : null;
        }

        var tries = Counted.Where(step => step.Profile == profile).ToList();
        var misses = tries.FindAll(step => step.Action == BiosAction.Missed);
        var restarts = tries.Count(step => step.Action == BiosAction.Restart);
        var why =
            $"{BiosInstructions.Name(profile, now.Campaign.Smt)} did not take effect in {Display.Count(restarts, "restart")}, so it was not measured. {misses.LastOrDefault()?.Note}";
        return misses.Count < MostMisses && restarts < MostRestarts
            ? new() { Action = BiosAction.Stage, Profile = profile }
            : new()
            {
                Action = BiosAction.GaveUp,
                Profile = profile,
                Failure = why.TrimEnd(),
            };
    }

    private IEnumerable<BiosStep> Since(params BiosAction[] marks) =>
        _steps.Skip(_steps.FindLastIndex(step => marks.Contains(step.Action)) + 1);
}
