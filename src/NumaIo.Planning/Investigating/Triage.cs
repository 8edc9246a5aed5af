using NumaIo.Analysis.Investigating;
using NumaIo.Analysis.Rules;

namespace NumaIo.Planning.Investigating;

/// <summary>Sends each drive to the test of the most specific cause that could hold it back.</summary>
internal static class Triage
{
    // A ceiling hides what lies beyond it, so these guesses at the loss only order the tests.
    private const double GuessForFullCpus = 0.3;
    private const double GuessForDepth = 0.1;

    public static void Run(Inquiry inquiry)
    {
        var subject = inquiry.Subject;
        NoiseTest.Run(inquiry);
        var misplaced = PlacementTest.FollowSuspects(inquiry);
        Sort(inquiry, [.. subject.All.Except(misplaced)]);
        inquiry.FollowAll();

        // What is left has no suspect, and may have no figure to be held against.
        if (
            inquiry.Unexplained.Length == subject.All.Length
            && subject.Summary is { DriveCount: > 1, SharesOneDevice: false }
            && subject.Finding(DriveLimitedRule.Id) is null
            && !inquiry.HasTried(SharedBottleneckRule.Id)
            && !inquiry.HasTried(KernelCostRisingRule.Id)
        )
        {
            SharingTest.AcrossAll(inquiry);
        }

        if (inquiry.Unexplained is [_, ..] left && !inquiry.HasTried(Cause.DepthId))
        {
            DepthTest.Run(inquiry, left);
        }

        inquiry.FollowAll();
        if (inquiry.Unexplained.Length == subject.All.Length)
        {
            new MaskingTest(inquiry).Run();
        }

        inquiry.FollowAll();
    }

    public static void Sort(Inquiry inquiry, int[] drives)
    {
        var subject = inquiry.Subject;
        var contended = subject.Finding(KernelCostRisingRule.Id) is { Severity: > Severity.Info };
        int[] full = [.. drives.Where(drive => contended || subject.IsFull(drive))];
        if (full.Length > 0)
        {
            inquiry.Follow(Math.Max(inquiry.Missing(full), GuessForFullCpus * inquiry.Iops(full)), () =>
                CpuTest.Run(inquiry, full)
            );
        }

        SortWithRoom(inquiry, [.. drives.Except(full)]);
    }

    /// <summary>For drives that their CPUs do not hold back.</summary>
    public static void SortWithRoom(Inquiry inquiry, int[] drives)
    {
        var subject = inquiry.Subject;
        int[] suspects = [.. subject.Suspects(SharedBottleneckRule.Id), .. subject.Suspects(SlowDriveRule.Id)];
        int[] low = subject.Summary.SharesOneDevice
            ? []
            : [.. drives.Where(drive => inquiry.IsLow(drive) || suspects.Contains(drive))];
        FollowLow(inquiry, low);
        if (drives.Except(low).ToArray() is [_, ..] rest)
        {
            inquiry.Follow(GuessForDepth * inquiry.Iops(rest), () => DepthTest.Run(inquiry, rest));
        }
    }

    public static void FollowLow(Inquiry inquiry, int[] low)
    {
        if (low is [var only])
        {
            inquiry.Follow(inquiry.Missing(low), () => SlowDriveTest.Run(inquiry, only));
        }
        else if (low.Length > 1)
        {
            inquiry.Follow(inquiry.Missing(low), () => SharingTest.Run(inquiry, low));
        }
    }
}
