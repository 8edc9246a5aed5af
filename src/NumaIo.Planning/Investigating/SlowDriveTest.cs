using NumaIo.Analysis.Investigating;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Results;

namespace NumaIo.Planning.Investigating;

/// <summary>Holds a low drive against a good one: each alone, and then both on the good one's cores.</summary>
internal static class SlowDriveTest
{
    private const double FasterBy = 1.1;

    public static void Run(Inquiry inquiry, int drive)
    {
        var subject = inquiry.Subject;
        var peers = subject
            .All.Where(other =>
                subject.AreAlike(drive, other) && inquiry.Levels[other] > FasterBy * inquiry.Levels[drive]
            )
            .OrderBy(other =>
                (
                    inquiry.IsLow(other),
                    subject.IsRemote(other),
                    subject[other].Target.Node != subject[drive].Target.Node
                )
            )
            .ThenByDescending(other => inquiry.Levels[other]);
        if (peers.ToList() is not [var good, ..])
        {
            return;
        }

        var id = subject.Suspects(LinkDegradedRule.Id).Contains(drive) ? LinkDegradedRule.Id : SlowDriveRule.Id;
        var (slowName, goodName) = (subject[drive].Target.Key, subject[good].Target.Key);
        var alone = new Experiment(
            $"{good}-for-{drive}",
            id,
            $"{goodName} in place of {slowName}, each alone",
            subject.With([drive]),
            subject.With([good]),
            [drive, good]
        );
        var first = inquiry.Try(alone);
        if (first.Effect != Effect.Gain)
        {
            if (first.Effect == Effect.NoGain)
            {
                inquiry.Refute(id, [drive], first);
            }

            return;
        }

        var lost = first.Gain * inquiry.Levels[drive];
        if (subject[good].Cpus.Count == 0)
        {
            inquiry.Confirm(id, [drive], lost, [first]);
            return;
        }

        var second = inquiry.Try(
            alone with
            {
                Name = alone.Name + "-same-cores",
                Change = $"{goodName} in place of {slowName}, each alone on the cores of {goodName}",
                Control = alone.Control with
                {
                    Drives = [subject.Cores.Place(subject[drive].Target, subject[good].Cpus)],
                },
            }
        );
        if (second.Effect == Effect.Gain)
        {
            inquiry.Confirm(id, [drive], lost, [first, second]);
        }
        else if (second.Effect == Effect.NoGain)
        {
            inquiry.Refute(id, [drive], first, second);
            inquiry.Confirm(Cause.SlowCoresId, [drive], lost, [first, second]);
        }
    }
}
