using System.Text;
using System.Text.RegularExpressions;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Platform;

namespace NumaIo.Engines.DiskSpd;

/// <summary>DiskSpd's commands: one process per drive, because only then does each drive get CPUs and percentiles of its own.</summary>
public sealed partial record DiskSpdEngine(string Executable) : IEngine
{
    /// <summary>Each process keeps its own clock, so each goes on loading its drive until the others have finished measuring.</summary>
    public const int CooldownSeconds = 2;

    private const int CpusPerGroup = 64;
    private const long WritePoolBytes = 16 << 20;
    private const string Choices = "-Sw, -g, -B, -f, -fr, -fs, -ft, -I, -i, -j, -l, -x, -rdpct, -rdabs, -aup, -bsn";

    public EngineKind Kind => EngineKind.Diskspd;

    public int OverheadSeconds => CooldownSeconds + 1;

    /// <summary>Null until it has been asked, as in a plan.</summary>
    public Version? Version { get; init; }

    /// <summary>The code page that DiskSpd reads its arguments in. Null when that is UTF-8, or is another machine's.</summary>
    internal Encoding? CodePage { get; init; } = OsConventions.AnsiCodePage;

    public IReadOnlyList<IReadOnlyList<string>> Commands(Load load) =>
        [.. load.Drives.Select((_, position) => Command(load, position, []))];

    /// <summary>
    /// The target comes last: 2.0.21a silently drops any option after it.
    /// The seed follows the gate: DiskSpd's parser also reads every -y option as -z0.
    /// </summary>
    public IReadOnlyList<string> Command(Load load, int position, IEnumerable<string> gate)
    {
        var workload = load.Workload;
        var drive = load.Drives[position];
        var block = Size(workload.BlockSize);

        // Without -si every thread walks the same offsets. Without a pool, the data written compresses to almost nothing.
        var pattern =
            workload.Pattern == AccessPattern.Random ? "-r" + block : (workload.Threads > 1 ? "-si" : "-s") + block;
        string[] pool =
            load.Extents?[position].Plain == true
                ? []
                : ["-Z" + Size(Math.Max(WritePoolBytes, 2L * workload.BlockSize))];
        string[] writes = workload.Writes ? [$"-w{workload.WritePercent}", .. pool] : [];
        string[] seed = Seed(load, position) is { } number ? [$"-z{number}"] : [];
        string[] pace = PaceOf(workload) is { } paced ? [$"-g{paced.Bytes()}"] : [];
        return
        [
            Executable,
            Affinity(drive.Cpus),
            $"-t{workload.Threads}",
            "-b" + block,
            $"-d{load.DurationSeconds}",
            $"-o{workload.QueueDepth}",
            pattern,
            .. writes,
            .. Range(load, position),
            .. pace,
            "-Rxml",
            "-Su",
            .. DiskSpdFeatures.Arguments(workload),
            $"-W{load.WarmupSeconds}",
            $"-C{CooldownSeconds}",
            "-D",
            "-L",
            .. gate,
            .. seed,
            .. load.ExtraArguments,
            drive.Target.Path,
        ];
    }

    public GatedLoad Gate(Load load) => new GatedDiskSpd(this, load);

    public IReadOnlyList<string> Problems(Load load) =>
        [
            .. LoadProblems.OfExtraArguments(load, AllowedArgument(), Choices),
            .. DiskSpdFeatures.TooNew(load, Version),
            .. DiskSpdFeatures.Conflicts(load),
            .. load
                .ExtraArguments.Where(argument =>
                    IsRange(argument)
                    && load.Workload is not { Writes: false, Pattern: AccessPattern.Random, Span: null }
                )
                .Select(argument =>
                    $"The extra argument '{argument}' is allowed only for random reads{(load.Workload.Span is null ? "" : " without a span")}: NumaIo chooses where workload '{load.Workload.Name}' starts. Remove one of them."
                ),
            .. LoadProblems.OfWrites(load),
            .. LoadProblems.OfSpan(load),
            .. PaceOf(load.Workload)?.Problems(load, "DiskSpd") ?? [],
            .. load.Drives.Select(drive => PathProblem(drive.Target)).OfType<string>(),
            .. load
                .Drives.SelectMany(drive => drive.Cpus)
                .Where(cpu => cpu.Index is < 0 or >= CpusPerGroup)
                .Take(1)
                .Select(cpu =>
                    $"DiskSpd cannot pin to CPU {cpu}: a processor group has CPUs 0 to {CpusPerGroup - 1}. Use a machine file from Windows, or --engine fio."
                ),
        ];

    public DurationLimit OutputLimit(Load load) => DiskSpdLimits.Report(load);

    public DurationLimit? LatencyLimit(Load load, double? linkBytesPerSecond) =>
        DiskSpdLimits.Latency(load, linkBytesPerSecond);

    /// <summary>DiskSpd issues blocks in order and wraps round, but it does not wait for its queue at the end, and writes can finish in any order.</summary>
    public long BlocksCovered(Load load, long counted) => Math.Max(0, counted - load.Workload.QueueDepth);

    /// <summary>Thread i uses this seed plus i. A sequential load gets none, since DiskSpd would warn that it is ignored.</summary>
    internal static int? Seed(Load load, int position) =>
        load.Workload.Pattern == AccessPattern.Random ? load.Seed + (position * load.Workload.Threads) : null;

    // Bytes a millisecond, which every version takes. From 2.1 it also takes IOPS, but only rounds them down to the same.
    private static Pace? PaceOf(Workload workload) => Pace.Of(workload, periodsPerSecond: 1000);

    // -f is an end offset, not a length. Random reads without a span get no range here, so only they may have one in the extra arguments.
    private static string[] Range(Load load, int position)
    {
        if (load.Extents?[position] is { } extent)
        {
            return ["-B" + Size(extent.From), "-f" + Size(extent.To)];
        }

        string[] from = StartOffset.Of(load, position) is > 0 and var start ? ["-B" + Size(start)] : [];
        return load.SpanEnd(position) is { } end ? [.. from, "-f" + Size(end)] : from;
    }

    private static bool IsRange(string argument) => argument is ['-', 'B' or 'f', >= '0' and <= '9', ..];

    private string? PathProblem(Target target) =>
        target.Path switch
        {
            var path when target.Kind == TargetKind.Raw => RawDisk().IsMatch(path)
                ? null
                : $"'{path}' is not a raw disk for DiskSpd, which needs # and the disk number, such as #1. Correct the drive's path in the machine file.",
            var path when NotAFile().IsMatch(path) =>
                $"DiskSpd would take the file '{path}' for a raw disk, a volume or an option. Give a full Windows path, such as D:\\numaio\\a.dat.",
            var path when CodePage is not null && CodePage.GetString(CodePage.GetBytes(path)) != path =>
                $"DiskSpd cannot open '{path}', which has characters outside this machine's ANSI code page ({CodePage.CodePage}). Use a path of plain letters.",
            _ => null,
        };

    // With no list DiskSpd still pins, every process from CPU 0 up.
    private static string Affinity(IReadOnlyList<CpuId> cpus) =>
        cpus.Count == 0
            ? "-n"
            : "-a"
                + string.Join(
                    ',',
                    cpus.GroupBy(cpu => cpu.Group)
                        .Select(group => $"g{group.Key},{string.Join(',', group.Select(cpu => cpu.Index))}")
                );

    // A plain number is bytes; the suffix b would mean blocks.
    private static string Size(long bytes) =>
        bytes % (1 << 20) == 0 ? $"{bytes >> 20}M"
        : bytes % 1024 == 0 ? $"{bytes >> 10}k"
        : $"{bytes}";

    [GeneratedRegex(@"\A#[0-9]{1,9}\z")]
    private static partial Regex RawDisk();

    [GeneratedRegex(@"\A(\z|[#/-]|.:\z|\\[\\/?][.?][\\/](?![A-Za-z]:\\.|UNC\\|Volume\{[^}]*\}\\.))")]
    private static partial Regex NotAFile();

    [GeneratedRegex(
        @"\A-(Sw|g[0-9]+i?|[Bf][0-9]+[KMGTkmgtb]?|f[rst]+|I[1-3]|[ij][0-9]+|l|x|rd(pct|abs)[0-9KMGTkmgt/:]+|aup|bsn)\z"
    )]
    private static partial Regex AllowedArgument();
}
