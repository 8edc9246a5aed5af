using NumaIo.Analysis.Investigating;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Points;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Planning.Investigating;

/// <summary>
/// Two limits at about the same level hide each other, so that lifting either gains nothing. This lifts them all at once. If
/// that gains, it puts each back in turn.
/// </summary>
internal sealed class MaskingTest(Inquiry inquiry)
{
    private readonly Subject _subject = inquiry.Subject;

    public void Run()
    {
        var (kept, stopped) = _subject.Summary is { DriveCount: > 1, SharesOneDevice: false }
            ? SharingTest.EveryOther(_subject)
            : (_subject.All, []);
        var cores = inquiry.HasTried(CpuSaturatedRule.Id) && Load(kept, cores: true, depth: true) is not null;
        if ((!cores && stopped.Length == 0) || Load(kept, cores, depth: true) is not { } lifted)
        {
            return;
        }

        var (moreCores, fewer) = (cores ? "twice the cores" : null, stopped.Length > 0 ? "half the drives" : null);
        const string Deeper = "twice the depth";
        static string All(params string?[] changes) => Display.Names(changes.OfType<string>());

        var together = new Experiment(
            "lift-all",
            null,
            $"{All(moreCores, Deeper, fewer)} at once",
            _subject.Point,
            lifted,
            kept
        )
        {
            Suspected = "limits that hide each other",
        };
        if (inquiry.Try(together).Effect != Effect.Gain)
        {
            return;
        }

        void PutBack(string id, string change, Point control)
        {
            var trial = inquiry.Try(new($"lifted-{id}", id, change, control, lifted, kept));
            if (trial.Effect == Effect.Gain)
            {
                inquiry.Confirm(id, _subject.All, trial.Gain * inquiry.Iops(_subject.All), [trial]);
            }
        }

        PutBack(Cause.DepthId, $"{Deeper}, given {All(moreCores, fewer)}", Load(kept, cores, depth: false)!);
        if (cores)
        {
            PutBack(
                CpuSaturatedRule.Id,
                $"{moreCores}, given {All(Deeper, fewer)}",
                Load(kept, cores: false, depth: true)!
            );
        }

        if (stopped.Length > 0)
        {
            var roomy = cores ? Load(_subject.All, cores: true, depth: true) : null;
            var given = All(roomy is null ? null : moreCores, Deeper);
            PutDrivesBack(roomy ?? Load(_subject.All, cores: false, depth: true)!, given, kept, stopped);
        }
    }

    private void PutDrivesBack(Point all, string given, int[] kept, int[] stopped)
    {
        Experiment Without(int[] watched, int[] others)
        {
            var plain = SharingTest.Without(_subject, watched, others);
            return plain with
            {
                Name = "lifted-" + plain.Name,
                Change = $"{plain.Change}, given {given}",
                Control = all,
                Treatment = all with { Drives = [.. watched.Select(drive => all.Drives[drive])] },
            };
        }

        var first = inquiry.Try(Without(kept, stopped));
        if (first.Effect != Effect.Gain)
        {
            return;
        }

        if (CpuTest.WasContended(first))
        {
            inquiry.Confirm(KernelCostRisingRule.Id, _subject.All, first.Gain * inquiry.Iops(_subject.All), [first]);
        }
        else
        {
            SharingTest.FindMembers(inquiry, first, inquiry.Try(Without(stopped, kept)));
        }
    }

    // More cores keep the total depth, but for rounding up. Null when they cannot be had.
    private Point? Load(int[] running, bool cores, bool depth)
    {
        var point = _subject.With(running);
        var even = 2 * ((point.Workload.QueueDepth + 1) / 2);
        point = point with { Workload = point.Workload with { QueueDepth = depth ? 2 * even : even } };
        if (point.Workload.QueueDepth > DepthTest.MostDepth)
        {
            return null;
        }

        return cores ? CpuTest.OnTwiceTheCores(_subject, point) : point;
    }
}
