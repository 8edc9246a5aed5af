using System.Text.RegularExpressions;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;

namespace NumaIo.Engines.Fio;

/// <summary>fio's command: one process, with a reporting group per drive. It uses threads, because forked workers outlive a killed fio.</summary>
public sealed partial record FioEngine(string Executable, string IoEngine = FioEngine.IoUring) : IEngine
{
    public const string IoUring = "io_uring";
    public const string LibAio = "libaio";

    private const string Allowed =
        "rate|rate_iops|rate_process|thinktime|thinktime_blocks|random_distribution|blockalign|hipri|fixedbufs|registerfiles|"
        + "nonvectored|sqthread_poll|iodepth_batch|iodepth_batch_submit|iodepth_batch_complete_min|iodepth_batch_complete_max|iodepth_low|"
        + "numa_mem_policy|nice|prio|prioclass|sync|refill_buffers";

    // These belong to fio's io_uring engine, and came with these versions.
    private static readonly Dictionary<string, Version> RingOptions = new()
    {
        ["--hipri"] = new(3, 13),
        ["--fixedbufs"] = new(3, 13),
        ["--sqthread_poll"] = new(3, 13),
        ["--registerfiles"] = new(3, 16),
        ["--nonvectored"] = new(3, 18),
    };

    /// <summary>Null until it has been asked, as in a plan.</summary>
    public Version? Version { get; init; }

    public EngineKind Kind => EngineKind.Fio;

    public int OverheadSeconds => 1;

    public IReadOnlyList<IReadOnlyList<string>> Commands(Load load) => [Command(load, [])];

    public IReadOnlyList<string> Command(Load load, IEnumerable<string> gate)
    {
        var workload = load.Workload;

        // Without a refill, fio writes the same few buffers again and again.
        var direction = workload.Writes ? "--refill_buffers" : "--readonly";
        string[] timing = load.Extents is null ? ["--time_based", $"--ramp_time={load.WarmupSeconds}"] : [];
        return
        [
            Executable,
            direction,
            "--output-format=json+",
            "--eta=never",
            "--thread",
            $"--ioengine={IoEngine}",
            "--direct=1",
            "--allow_file_create=0",
            .. Pattern(workload),
            $"--bs={workload.BlockSize}",
            $"--iodepth={workload.QueueDepth}",
            $"--numjobs={workload.Threads}",
            .. RateLimit(workload),
            .. timing,
            $"--runtime={load.DurationSeconds}",
            "--group_reporting",
            .. load.ExtraArguments,
            .. gate,
            .. load.Drives.SelectMany((_, position) => Job(load, position)),
        ];
    }

    public GatedLoad Gate(Load load) => new GatedFio(this, load);

    public IReadOnlyList<string> Problems(Load load) =>
        [
            .. LoadProblems.OfExtraArguments(load, AllowedArgument(), "--" + Allowed.Replace("|", ", --")),
            .. load.ExtraArguments.Select(Unsupported).OfType<string>(),
            .. new[]
            {
                (Key: "ioRing", Set: load.Workload.IoRing),
                (Key: "bypassIo", Set: load.Workload.BypassIo != BypassIo.Off),
            }
                .Where(key => key.Set)
                .Select(key =>
                    $"\"{key.Key}\" is a feature of Windows, which fio does not have. Remove it, or run the campaign with DiskSpd 2.3."
                ),
            .. LoadProblems.OfWrites(load),
            .. LoadProblems.OfSpan(load),
            .. PaceOf(load.Workload)?.Problems(load, "fio") ?? [],
            .. load.Drives.Select(drive => PathProblem(drive.Target)).OfType<string>(),
            .. load
                .Drives.Where(drive =>
                    load.Workload is { Pattern: AccessPattern.Sequential, Threads: > 100, Span: null }
                    && drive.Target.SizeBytes is null
                )
                .Select(drive =>
                    $"fio cannot keep {load.Workload.Threads} sequential threads apart on {drive.Target.Path}, whose size is unknown. Use at most 100."
                ),
        ];

    public DurationLimit OutputLimit(Load load) => FioIopsLog.Limit(load);

    public DurationLimit? LatencyLimit(Load load, double? linkBytesPerSecond) => null;

    /// <summary>The option that makes a job take its memory from a node.</summary>
    public static string Preferring(int node) => $"--numa_mem_policy=prefer:{node}";

    /// <summary>fio waits for its queue before it reports.</summary>
    public long BlocksCovered(Load load, long counted) => counted;

    public static string JobName(int position) => $"drive{position + 1}";

    private string? Unsupported(string argument)
    {
        if (!RingOptions.TryGetValue(argument.Split('=')[0], out var since))
        {
            return null;
        }

        if (IoEngine != IoUring)
        {
            return $"The extra argument '{argument}' needs io_uring, which fio cannot use on this machine. Remove it, or allow io_uring.";
        }

        return Version is not null && Version < since
            ? $"The extra argument '{argument}' needs fio {since} or newer, and this is {Version}. Remove it, or install a newer fio."
            : null;
    }

    private static string? PathProblem(Target target) =>
        target.Path switch
        {
            var path when target.Kind == TargetKind.Raw && !path.StartsWith('/') =>
                $"'{path}' is not a Linux device, such as /dev/nvme0n1. For a Windows machine, use --engine diskspd.",
            var path when path is "" or "-" || path.Trim() != path || path.Contains(@"\:", StringComparison.Ordinal) =>
                $"fio would open another file than '{path}'. Use a full path with no space at either end and no backslash before a colon.",
            _ => null,
        };

    private static IEnumerable<string> Pattern(Workload workload)
    {
        var random = workload.Pattern == AccessPattern.Random;
        yield return "--rw="
            + (random ? "rand" : "")
            + workload.WritePercent switch
            {
                0 => "read",
                100 => "write",
                _ => "rw",
            };
        if (workload.WritePercent is > 0 and < 100)
        {
            yield return $"--rwmixwrite={workload.WritePercent}";
        }

        if (random)
        {
            // Independent offsets, as in DiskSpd, from a generator wide enough for any drive.
            yield return "--norandommap";
            yield return "--random_generator=tausworthe64";
        }
    }

    // Bytes a second, since rate_iops is a whole number too, and so far coarser.
    private static Pace? PaceOf(Workload workload) => Pace.Of(workload, periodsPerSecond: 1);

    // fio limits reads and writes apart, and its limits overrule the mix, so each gets its share.
    private static string[] RateLimit(Workload workload)
    {
        if (PaceOf(workload) is not { } pace)
        {
            return [];
        }

        var writes = workload.WritePercent / 100.0;
        return [writes is 0 or 1 ? $"--rate={pace.Bytes()}" : $"--rate={pace.Bytes(1 - writes)},{pace.Bytes(writes)}"];
    }

    // fio mixes each thread's number into the seed, and reads a bare colon as the start of another file's name.
    private static string[] Job(Load load, int position)
    {
        var drive = load.Drives[position];
        string[] pinning =
            drive.Cpus.Count == 0
                ? []
                :
                [
                    $"--cpus_allowed={Display.Ranges(drive.Cpus.Select(cpu => cpu.Index))}",
                    "--cpus_allowed_policy=split",
                ];
        var ownPolicy = load.ExtraArguments.Any(argument =>
            argument.StartsWith("--numa_mem_policy=", StringComparison.Ordinal)
        );
        string[] memory = load.MemoryNodes?[position] is { } node && !ownPolicy ? [Preferring(node)] : [];
        return
        [
            $"--name={JobName(position)}",
            "--new_group",
            $"--filename={drive.Target.Path.Replace(":", @"\:")}",
            $"--randseed={load.Seed + position}",
            .. Range(load, position),
            .. pinning,
            .. memory,
        ];
    }

    // Each sequential thread gets a slice of its own. No slice passes the end of the target, or fio would extend a file.
    private static string[] Range(Load load, int position)
    {
        if (load.Extents?[position] is { } extent)
        {
            string[] data = extent.Plain ? ["--buffer_pattern=0x4e"] : [];
            return [$"--offset={extent.From}", $"--size={extent.To - extent.From}", .. data];
        }

        var (workload, start) = (load.Workload, StartOffset.Of(load, position));
        string[] offset = start > 0 ? [$"--offset={start}"] : [];
        var spanEnd = load.SpanEnd(position);
        if (workload.Pattern == AccessPattern.Random || workload.Threads == 1)
        {
            return spanEnd is null ? offset : [.. offset, $"--size={spanEnd - start}"];
        }

        var slice = (spanEnd ?? load.Drives[position].Target.SizeBytes) is { } size
            ? $"{(size - start) / workload.BlockSize / workload.Threads * workload.BlockSize}"
            : $"{100 / workload.Threads}%";
        return [.. offset, $"--size={slice}", $"--offset_increment={slice}"];
    }

    [GeneratedRegex(@"\A--((" + Allowed + @")=[A-Za-z0-9.,:/%_-]+|hipri|fixedbufs|registerfiles|refill_buffers)\z")]
    private static partial Regex AllowedArgument();
}
