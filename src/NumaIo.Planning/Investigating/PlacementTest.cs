using NumaIo.Analysis.Rules;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Planning.Investigating;

/// <summary>The same load on other cores shows what the present ones cost: remote, or busy with interrupts or another program.</summary>
internal static class PlacementTest
{
    private const double HotPercent = 50;

    /// <returns>The drives that wait for this test before any other.</returns>
    public static HashSet<int> FollowSuspects(Inquiry inquiry)
    {
        var subject = inquiry.Subject;
        var hotspot = subject.Finding(InterruptHotspotRule.Id) is not null;
        var hot = subject
            .Summary.Cpu.Where(cpu => hotspot && (cpu.Dpc ?? 0) + (cpu.Interrupt ?? 0) >= HotPercent)
            .Select(cpu => new CpuId(cpu.Group, cpu.Index))
            .ToHashSet();
        int[] onHot = [.. subject.All.Where(drive => subject[drive].Cpus.Any(hot.Contains))];
        (string Id, int[] Drives)[] suspects =
        [
            (BackgroundLoadRule.Id, subject.Suspects(BackgroundLoadRule.Id)),
            (InterruptHotspotRule.Id, onHot),
            (RemotePlacementRule.Id, [.. subject.All.Where(subject.IsRemote)]),
        ];
        var waiting = new HashSet<int>();
        foreach (var (id, all) in suspects)
        {
            if (all.Where(waiting.Add).ToArray() is [_, ..] drives)
            {
                inquiry.Follow(inquiry.Missing(drives), () => Run(inquiry, id, drives));
            }
        }

        if (hotspot && onHot.Length == 0)
        {
            inquiry.Follow(0, () => AwayFromSteeredInterrupts(inquiry));
        }

        return waiting;
    }

    private static void Run(Inquiry inquiry, string id, int[] drives)
    {
        var trial = Move(inquiry, id, drives);
        if (trial?.Effect == Effect.Gain)
        {
            inquiry.Confirm(id, drives, trial.Gain * inquiry.Iops(drives), [trial]);
            return;
        }

        if (trial?.Effect == Effect.NoGain && inquiry.Reproduces(trial))
        {
            // A hotspot is suspected of holding back every drive, and these were the ones in its way.
            inquiry.Refute(id, id == InterruptHotspotRule.Id ? inquiry.Subject.All : drives, trial);
        }

        Triage.Sort(inquiry, drives);
    }

    // Interrupts that are steered to a CPU stay there when threads move, so no gain refutes nothing.
    private static void AwayFromSteeredInterrupts(Inquiry inquiry)
    {
        var all = inquiry.Subject.All;
        if (Move(inquiry, InterruptHotspotRule.Id, all) is { Effect: Effect.Gain } trial)
        {
            inquiry.Confirm(InterruptHotspotRule.Id, all, trial.Gain * inquiry.Iops(all), [trial]);
        }
    }

    private static Trial? Move(Inquiry inquiry, string id, int[] drives)
    {
        var subject = inquiry.Subject;
        var local = id == RemotePlacementRule.Id;
        foreach (var running in subject.Shrinking(drives).Where(_ => subject[drives[0]].Cpus.Count > 0))
        {
            int[] moved = [.. running.Intersect(drives)];
            var control = subject.With(running);
            if (subject.Cores.Find(control.Drives, subject.With(moved).Drives, local) is not { } cores)
            {
                continue;
            }

            var placed = running.Select(drive =>
                Array.IndexOf(moved, drive) is >= 0 and var place
                    ? subject.Cores.Place(subject[drive].Target, cores[place])
                    : subject[drive]
            );
            var others = running.Length < subject.All.Length ? ", with the others stopped" : "";
            return inquiry.Try(
                new(
                    $"move-{Display.Ranges(moved)}-of-{running.Length}",
                    id,
                    $"{subject.Names(moved)} on {(local ? "local" : "other")} cores{others}",
                    control,
                    control with
                    {
                        Drives = [.. placed],
                    },
                    moved
                )
            );
        }

        return null;
    }
}
