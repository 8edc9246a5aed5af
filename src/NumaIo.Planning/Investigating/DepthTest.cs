using NumaIo.Analysis.Investigating;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Planning.Investigating;

/// <summary>Twice the depth on the same cores shows whether the drives had more to give.</summary>
internal static class DepthTest
{
    /// <summary>The most that a campaign may ask for.</summary>
    public const int MostDepth = 65536;

    public static void Run(Inquiry inquiry, int[] drives)
    {
        var point = inquiry.Subject.Point;
        var depth = 2 * point.Workload.QueueDepth;
        if (depth > MostDepth)
        {
            return;
        }

        var trial = inquiry.Try(
            new(
                $"depth-{Display.Ranges(drives)}",
                Cause.DepthId,
                $"twice the depth ({depth}) on the same cores",
                point,
                point with
                {
                    Workload = point.Workload with { QueueDepth = depth },
                },
                drives
            )
            {
                Flags = $"--queue-depth {depth}",
            }
        );
        if (trial.Effect == Effect.Gain)
        {
            inquiry.Confirm(Cause.DepthId, drives, trial.Gain * inquiry.Iops(drives), [trial]);
        }
        else if (trial.Effect == Effect.NoGain)
        {
            inquiry.Refute(Cause.DepthId, drives, trial);
        }
    }
}
