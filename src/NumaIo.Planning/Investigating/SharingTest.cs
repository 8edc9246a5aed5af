using NumaIo.Analysis.Rules;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Planning.Investigating;

/// <summary>
/// Halves a set of low drives, and stops each half in turn. Those that then speed up share something. Halves that do not
/// affect each other are halved again.
/// </summary>
internal static class SharingTest
{
    private const string Id = SharedBottleneckRule.Id;

    public static void Run(Inquiry inquiry, int[] drives)
    {
        var (one, other) = Halves(inquiry, drives);
        var first = inquiry.Try(Without(inquiry.Subject, one, other));
        if (first.Effect == Effect.Gain)
        {
            FindMembers(inquiry, first, inquiry.Try(Without(inquiry.Subject, other, one)));
            return;
        }

        if (
            first.Effect == Effect.NoGain
            && new[] { one, other }.Where(half => half.Length == 1).ToList() is [_, ..] single
        )
        {
            inquiry.Refute(Id, [.. single.Select(half => half[0])], first);
        }

        Triage.FollowLow(inquiry, one);
        Triage.FollowLow(inquiry, other);
    }

    /// <summary>For when no drive is known to be low.</summary>
    public static void AcrossAll(Inquiry inquiry)
    {
        var subject = inquiry.Subject;
        var (kept, stopped) = EveryOther(subject);
        var first = inquiry.Try(Without(subject, kept, stopped));
        if (first.Effect == Effect.Gain)
        {
            FindMembers(inquiry, first, inquiry.Try(Without(subject, stopped, kept)));
        }
        else if (first.Effect == Effect.NoGain)
        {
            inquiry.Refute(Id, subject.All, first);
        }
    }

    /// <summary>Stopping every other drive halves whatever neighbours share.</summary>
    public static (int[] Kept, int[] Stopped) EveryOther(Subject subject)
    {
        var turns = subject
            .All.OrderBy(drive => subject[drive].Target.Node)
            .ThenBy(drive => subject.LinkOf(drive)?.Root, StringComparer.Ordinal)
            .ThenBy(drive => subject.LinkOf(drive)?.UpstreamPort, StringComparer.Ordinal)
            .Select((drive, turn) => (drive, turn))
            .ToLookup(item => item.turn % 2, item => item.drive);
        return ([.. turns[1].Order()], [.. turns[0].Order()]);
    }

    public static Experiment Without(Subject subject, int[] watched, int[] stopped) =>
        new(
            $"{Display.Ranges(watched)}-without-{Display.Ranges(stopped)}",
            Id,
            $"{subject.Names(watched.Order())} without {subject.Names(stopped.Order())}",
            subject.Point,
            subject.With(subject.All.Except(stopped)),
            watched
        );

    /// <summary>From the experiments that watched each half without the other.</summary>
    public static void FindMembers(Inquiry inquiry, Trial first, Trial second)
    {
        var subject = inquiry.Subject;
        var (one, other) = (first.Experiment.Watched, second.Experiment.Watched);

        // A half of one drive is answered by its own experiment.
        static IEnumerable<int> Gained(Trial trial) =>
            trial is { Experiment.Watched: [_] only, Effect: Effect.Gain }
                ? only
                : trial.Gainers().Intersect(trial.Experiment.Watched);

        // A drive that ran in both must gain in both. If its CPUs were full, it may just have had fewer interrupts to serve.
        var bystanders = first.Gainers().Intersect(second.Gainers()).Where(drive => !subject.IsFull(drive));
        int[] members = [.. Gained(first), .. Gained(second), .. bystanders];
        if (members.Length < 2)
        {
            return;
        }

        var ceiling = members.Sum(drive =>
            first.Control.Of(drive).Concat(second.Control.Of(drive)).DefaultIfEmpty().Average()
        );
        var lost = Math.Max(inquiry.Missing(members), first.Gain * inquiry.Iops(one));
        inquiry.Confirm(Id, members, lost, [first, second], ceiling);
        Triage.FollowLow(inquiry, [.. one.Concat(other).Except(members).Where(inquiry.IsLow)]);
        foreach (var drive in subject.Suspects(SlowDriveRule.Id).Intersect(members))
        {
            inquiry.Follow(0, () => SlowDriveTest.Run(inquiry, drive));
        }
    }

    // Along the topology where it gives a fair cut, and otherwise by speed, since a ceiling levels its drives. The smaller half is first.
    private static (int[], int[]) Halves(Inquiry inquiry, int[] drives)
    {
        var subject = inquiry.Subject;
        Func<int, object?>[] parts =
        [
            drive => subject[drive].Target.Node,
            drive => subject.LinkOf(drive)?.Root,
            drive => subject.LinkOf(drive)?.UpstreamPort,
            drive => drive,
        ];
        int[] bySpeed = [.. drives.OrderBy(drive => inquiry.Levels[drive])];
        int[] Cut(Func<int, object?> part) =>
            bySpeed
                .GroupBy(part)
                .Aggregate<IGrouping<object?, int>, int[]>([], (half, group) =>
                    2 * (half.Length + group.Count()) <= drives.Length ? [.. half, .. group] : half
                );

        var smaller = parts.Select(Cut).First(half => 3 * half.Length >= drives.Length);
        return (smaller, [.. drives.Except(smaller)]);
    }
}
