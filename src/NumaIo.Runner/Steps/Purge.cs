using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Planning.Scheduling;
using NumaIo.Platform.Disks;
using NumaIo.Runner.Safety;

namespace NumaIo.Runner.Steps;

/// <summary>Trims one whole drive, and commits how far that got.</summary>
internal static class Purge
{
    // Short enough that a stop is heard, and that no driver times the request out.
    private const long SliceBytes = 1L << 30;

    public static void Run(RunContext context, PurgeWork work, CancellationToken cancel)
    {
        var step = Trim(work.Target, context.OpenToTrim, cancel);
        context.Commit(step, []);
        if (step.NotTrimmed is { } reason)
        {
            context.Warn($"{step.Key} could not be purged, and is filled as it is: {reason}.");
        }
        else
        {
            context.Say($"      {Display.Capacity(step.TrimmedBytes)} trimmed");
        }
    }

    internal static PurgeStep Trim(Target target, Func<Target, ITrimHandle> open, CancellationToken cancel)
    {
        var step = new PurgeStep { Key = target.Key, StartedAt = DateTimeOffset.UtcNow };
        try
        {
            using var disk = open(target);
            while (step.TrimmedBytes < target.SizeBytes)
            {
                cancel.ThrowIfCancellationRequested();
                var length = Math.Min(SliceBytes, target.SizeBytes.Value - step.TrimmedBytes);
                disk.Trim(step.TrimmedBytes, length);
                step = step with { TrimmedBytes = step.TrimmedBytes + length };
            }

            return step;
        }
        catch (Exception failure) when (failure is IOException or DriveGoneException)
        {
            return step with { NotTrimmed = failure.Message };
        }
    }
}
