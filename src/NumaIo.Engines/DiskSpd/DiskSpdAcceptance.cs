using System.Text;
using System.Text.RegularExpressions;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Engines.DiskSpd;

/// <summary>Decides whether one process's output counts. DiskSpd exits 0 when it is interrupted, and from 2.2 when its I/Os fail.</summary>
public static partial class DiskSpdAcceptance
{
    public static (DriveResult Drive, IReadOnlyList<CpuUsage>? Cpu) Judge(
        Load load,
        int position,
        int? exitCode,
        LaunchOutput output
    )
    {
        var stderr = Charset.Decode(output.Stderr);
        DiskSpdTimeSpan? span = null;
        string? reason;
        try
        {
            span = DiskSpdXmlReader.Read(Charset.Decode(output.Stdout)) is [{ TimeSpans: [var only] }] ? only : null;
            reason = span is null ? "wrote no report" : Rejection(load, position, span, stderr);
        }
        catch (FormatException error)
        {
            reason = $"wrote a report that cannot be read ({error.Message})";
        }

        reason = Acceptance.Exit(exitCode) ?? reason;
        var key = load.Drives[position].Target.Key;
        return reason is null
            ? (new(key, span!.Measure()), span.Cpu)
            : (new(key, null, Acceptance.Sentence("DiskSpd", reason, stderr)), null);
    }

    private static string? Rejection(Load load, int position, DiskSpdTimeSpan span, string stderr)
    {
        if (span.Error is not null)
        {
            return "ended without measuring";
        }

        var ios = span.Counts.Sum(count => (decimal)count.Ios);
        if (
            FailedIo().IsMatch(stderr)
            || span.Counts.Sum(count => (decimal)count.Bytes) != ios * load.Workload.BlockSize
        )
        {
            return "counted I/Os that failed or moved less than a block";
        }

        return Acceptance.TooShort(span.Seconds, load)
            ?? Acceptance.TooLong(span.Seconds, span.Series(), load)
            ?? (ios <= 0 ? "completed no I/O" : null)
            ?? (
                Mismatch(load, position, span) is { } setting
                    ? $"did not run what it was asked to (the {setting} in its report differs)"
                    : null
            );
    }

    private static string? Mismatch(Load load, int position, DiskSpdTimeSpan span)
    {
        if (span.Request is not { Targets: [var target] } request)
        {
            return "number of targets";
        }

        var (workload, drive) = (load.Workload, load.Drives[position]);
        var masks = drive
            .Cpus.GroupBy(cpu => cpu.Group)
            .Select(group =>
                KeyValuePair.Create(group.Key, group.Aggregate(0UL, (mask, cpu) => mask | (1UL << cpu.Index)))
            );
        (string Setting, bool Same)[] checks =
        [
            // Other characters come back in a code page that the report does not name.
            ("target", !Ascii.IsValid(drive.Target.Path) || target.Path == drive.Target.Path),
            ("block size", target.BlockSize == workload.BlockSize),
            ("thread count", target.Threads == workload.Threads && span.Threads == workload.Threads),
            ("queue depth", target.QueueDepth == workload.QueueDepth),
            ("write share", target.WritePercent == workload.WritePercent),
            ("access pattern", target.Random == (workload.Pattern == AccessPattern.Random)),
            ("caching", target.Unbuffered),
            ("IoRing setting", request.IoRing == workload.IoRing),
            ("BypassIO setting", target.BypassIo == workload.Known.BypassIo),
            ("duration", request.DurationSeconds == load.DurationSeconds),
            ("warm-up", request.WarmupSeconds == load.WarmupSeconds),
            ("seed", request.Seed == (DiskSpdEngine.Seed(load, position) ?? 0)),
            ("CPU list", masks.ToHashSet().SetEquals(request.Affinity)),
            ("latency setting", span.MeanLatencyMs is not null),
        ];
        return checks.FirstOrDefault(check => !check.Same).Setting;
    }

    [GeneratedRegex(@"thread \d+ transferred \d+ bytes")]
    private static partial Regex FailedIo();
}
