using System.Globalization;
using System.Text.RegularExpressions;
using NumaIo.Engines.DiskSpd;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Metrics;
using NumaIo.Model.Results;

namespace NumaIo.Import.Readers;

/// <summary>What DiskSpd's XML and text have in common: the request that they echo, and the signs of a run that does not count.</summary>
internal static partial class DiskSpdRuns
{
    /// <summary>From the warning of versions up to 2.0.17a, without its blanks.</summary>
    public const string PartialCpuSign = "CompleteCPUutilizationcannot";

    public const string PartialCpu =
        "DiskSpd could not gather CPU use for all of the machine's CPUs, so the CPU figures are unknown. DiskSpd 2.0.20a and later can.";

    private const double ShortfallSeconds = 0.1;

    /// <summary>DiskSpd's own words on why it failed, if its error output was kept.</summary>
    public static string? Cause(string messages) =>
        ErrorLine().Match(messages) is { Success: true } line ? line.Value.Trim() : null;

    public static string NothingMeasured(string messages) =>
        Cause(messages) is { } cause
            ? $"DiskSpd ended without measuring: {cause}"
            : "DiskSpd ended without measuring. It was interrupted or a target failed; the cause was on its error output.";

    public static string? Rejection(DiskSpdRequest? request, double? seconds, decimal? bytes, decimal? ios)
    {
        if (seconds < request?.DurationSeconds - ShortfallSeconds)
        {
            return FormattableString.Invariant(
                $"DiskSpd measured for only {seconds:0.##} s of {request!.DurationSeconds} s: it was stopped early."
            );
        }

        if (seconds <= 0 || ios <= 0)
        {
            return seconds <= 0 ? "DiskSpd measured for no time." : "DiskSpd completed no I/O.";
        }

        // From 2.2 a failed I/O is counted, with the bytes that it moved.
        return bytes < ios * request?.Targets.Min(target => target.BlockSize) ? FailedIos : null;
    }

    public static string FailedIos => "DiskSpd counted I/Os that failed or moved less than a block.";

    public static double? MeanLatency(IEnumerable<(double Ios, double? Ms)> threads) =>
        threads.Where(thread => thread.Ios > 0).ToList() is [_, ..] busy
        && busy.TrueForAll(thread => thread.Ms is not null)
            ? busy.Sum(thread => thread.Ms * thread.Ios) / busy.Sum(thread => thread.Ios)
            : null;

    public static DateTimeOffset? Time(string? text) =>
        DateTimeOffset.TryParseExact(
            string.Concat((text ?? "").Where(char.IsAsciiDigit)),
            "yyyyMMddHHmmss",
            CultureInfo.InvariantCulture,
            DateTimeStyles.AssumeUniversal,
            out var time
        )
            ? time
            : null;

    /// <summary>A path without its blanks, one of which a wrapped line may have lost.</summary>
    public static string Key(string path) => string.Concat(path.Where(letter => !SqueezedText.IsDropped(letter)));

    public static WorkloadValues Workload(DiskSpdRequest? request) =>
        request is null
            ? new()
            : WorkloadValues.Common([
                .. request.Targets.Select(target => new WorkloadValues(
                    target.RandomPercent is not null ? null
                        : target.Random ? AccessPattern.Random
                        : AccessPattern.Sequential,
                    target.BlockSize is <= int.MaxValue and var size ? (int)size : null,
                    target.WritePercent,
                    request.PoolThreads ?? target.Threads,
                    request.PoolDepth is null ? target.QueueDepth : null
                )
                {
                    IoRing = target.Options.Contains("-u") ? true : null,
                    BypassIo = Bypass(target),
                    Span = SpanAndRate.Span(target),
                    Rate = SpanAndRate.RateOf(target, request.PoolThreads ?? target.Threads),
                    Traits = Traits(request, target)
                        .WithOptions([.. target.Options.Where(option => option is not ("-u" or "-Sy" or "-SY"))]),
                }),
            ]);

    /// <summary>The CPUs of a target's threads. DiskSpd deals its threads, counted across targets, round the list.</summary>
    public static IReadOnlyList<CpuId> Pinning(DiskSpdRequest? request, int position, IReadOnlyList<CpuId> list)
    {
        if (
            request is not { Unpinned: false }
            || list.Count == 0
            || (request.PoolThreads is null && request.Targets.Any(target => target.Threads is null))
        )
        {
            return [];
        }

        var first = request.PoolThreads is null
            ? request.Targets.Take(position).Sum(target => (long)target.Threads!)
            : 0;
        var threads = Math.Clamp(request.PoolThreads ?? request.Targets[position].Threads ?? 0, 0, ushort.MaxValue);
        return
        [
            .. Enumerable
                .Range(0, threads)
                .Select(thread => list[(int)(Math.Abs(first + thread) % list.Count)])
                .OrderBy(cpu => cpu.Group)
                .ThenBy(cpu => cpu.Index),
        ];
    }

    /// <summary>No report tells a drive's node, so pinning is known to be local only on a machine with one.</summary>
    public static Placement PlacementOf(DiskSpdRequest? request, Machine machine) =>
        request switch
        {
            { Unpinned: true } => Placement.Unpinned,
            not null when machine.NodeIds().Count == 1 => Placement.Local,
            _ => Placement.Unknown,
        };

    public static ImportSource Source(
        string? host,
        DateTimeOffset? time,
        DiskSpdRequest? request,
        IEnumerable<ImportedDrive> drives,
        Measurement? total,
        MachineCpu? cpu
    ) =>
        new()
        {
            File = "",
            Engine = EngineKind.Diskspd,
            Host = host,
            ReportedAt = time,
            Targets = [.. drives.Select(drive => drive.Path)],
            Workload = Workload(request),
            Iops = total?.Iops,
            MeanLatencyMs = total?.MeanLatencyMs,
            Cpu = cpu,
        };

    private static BypassIo? Bypass(DiskSpdTargetRequest target) =>
        target.Options.FirstOrDefault(option => option is "-Sy" or "-SY") switch
        {
            "-Sy" => BypassIo.Partial,
            "-SY" => BypassIo.Full,
            _ => null,
        };

    private static Traits Traits(DiskSpdRequest request, DiskSpdTargetRequest target) =>
        new(
            Trait.If(!target.Unbuffered, TraitKind.Cached),
            Trait.If(target is { WriteThrough: true, WritePercent: > 0 }, TraitKind.WriteThrough),
            Trait.Of(TraitKind.RandomPercent, target.RandomPercent),
            Trait.Of(TraitKind.RateLimit, target.Limit),
            Trait.Of(TraitKind.ThinkTime, target.ThinkMilliseconds),
            Trait.Of(TraitKind.PoolDepth, request.PoolDepth),
            Trait.If(request is { PoolDepth: null, PoolThreads: not null, Targets.Count: > 1 }, TraitKind.ThreadPool)
        );

    [GeneratedRegex(
        @"Error opening file.{0,300}|t\[\d+:\d+\] error during.{0,300}|Warning: thread \d+ transferred.{0,80}|There has been an error during threads execution|Error generating I/O requests"
    )]
    private static partial Regex ErrorLine();
}
