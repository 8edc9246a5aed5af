using System.Text.Json.Serialization;
using System.Text.RegularExpressions;
using NumaIo.Model.Numa;

namespace NumaIo.Model.Campaigns;

public enum Placement
{
    Local,
    Remote,
    Consecutive,
    Unpinned,
    EachNode,

    /// <summary>An imported run that does not tell where its drive is. No campaign can ask for it.</summary>
    Unknown,
}

public enum DriveOrder
{
    Spread,
    Packed,
}

public enum EngineKind
{
    Diskspd,
    Fio,
}

/// <summary>What to sweep, with defaults filled in, units resolved and workload lists expanded. The results folder keeps this form.</summary>
public sealed partial record Campaign
{
    public required string Name { get; init; }

    public string? Description { get; init; }

    public TargetChoice Targets { get; init; } = new();

    /// <summary>Ascending. Empty means 1, 2, 4 ... and all.</summary>
    public IReadOnlyList<int> DriveCounts { get; init; } = [];

    public DriveOrder DriveOrder { get; init; }

    /// <summary>Empty means whatever the machine is set to.</summary>
    public IReadOnlyList<string> NumaProfiles { get; init; } = [];

    /// <summary>The SMT state that the campaign needs; null accepts either.</summary>
    public bool? Smt { get; init; }

    public IReadOnlyList<Placement> Placements { get; init; } = [Placement.Local];

    public bool Oversubscribe { get; init; }

    /// <summary>Also measure every drive alone, for a true scaling efficiency.</summary>
    public bool Solo { get; init; }

    public required IReadOnlyList<Workload> Workloads { get; init; }

    public int WarmupSeconds { get; init; } = 10;

    /// <summary>With <see cref="EarlyStop"/>, the longest.</summary>
    public int DurationSeconds { get; init; } = 60;

    /// <summary>Null for a fixed duration.</summary>
    public EarlyStop? EarlyStop { get; init; }

    public int Repeats { get; init; } = 3;

    /// <summary>Null means DiskSpd on Windows and fio on Linux.</summary>
    public EngineKind? Engine { get; init; }

    /// <summary>Passed to the engine if it knows them to be harmless.</summary>
    public IReadOnlyList<string> ExtraArguments { get; init; } = [];

    /// <summary>The user's own NUMA profiles that <see cref="NumaProfiles"/> names, kept so that a resume needs no other file.</summary>
    public IReadOnlyList<NumaProfile> OwnNumaProfiles { get; init; } = [];

    /// <summary>Null takes the drives as they are.</summary>
    public PreconditionSettings? Precondition { get; init; }

    /// <summary>What the drives must achieve. Null gives no verdicts.</summary>
    public ValidationSettings? Validation { get; init; }

    /// <summary>Also measure memory bandwidth and latency, once per NUMA profile.</summary>
    public bool Memory { get; init; }

    public IReadOnlyList<Application> Applications { get; init; } = [];

    /// <summary>Also make one short traced run of each point.</summary>
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingDefault)]
    public bool Trace { get; init; }

    /// <summary>Keep each raw trace, which holds user and file names. Only the command line can ask for that.</summary>
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingDefault)]
    public bool KeepTrace { get; init; }

    /// <summary>Tracing changes no figure, so it can be added to a campaign that has begun, and then stays on.</summary>
    public Campaign WithTracingOf(Campaign other) =>
        this with
        {
            Trace = Trace || other.Trace,
            KeepTrace = KeepTrace || other.KeepTrace,
        };

    /// <summary>Set by <c>tune</c>. Null for a sweep.</summary>
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)]
    public TuningSettings? Tuning { get; init; }

    /// <summary>Null when each run is made in one piece.</summary>
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)]
    public SoakSettings? Soak { get; init; }

    /// <summary>The time for which a point of this workload is measured: in a soak, that of all its parts.</summary>
    public int WholeSecondsOf(Workload workload) => workload.DurationSeconds ?? DurationSeconds;

    /// <summary>The workload's own times, or else the campaign's. In a soak they are those of one part.</summary>
    public RunTiming TimingOf(Workload workload) =>
        new(
            workload.WarmupSeconds ?? WarmupSeconds,
            Soak?.FirstPartOf(WholeSecondsOf(workload)) ?? WholeSecondsOf(workload),
            workload.DurationSeconds is null ? EarlyStop : workload.EarlyStop
        );

    /// <summary>Whether a rate limit or a think time holds a workload back: its own, or one in the extra arguments.</summary>
    public bool Paces(Workload workload) =>
        workload.PerStream().Any(stream => stream.Rate is not null)
        || workload.Known.Traits.All.Any(trait => trait.Kind is TraitKind.RateLimit or TraitKind.ThinkTime)
        || ExtraArguments.Any(IsPacing);

    public static bool IsPacing(string extraArgument) => PacingArgument().IsMatch(extraArgument);

    /// <summary>The oldest format of results folder whose readers take this campaign rightly.</summary>
    public int LeastFormat() =>
        Tuning is not null || Soak is not null || Validation?.LeastFormat() > 1 || Precondition?.LeastFormat() > 1
            ? 2
            : Workloads.Max(workload => (int?)workload.LeastFormat()) ?? 1;

    // For DiskSpd and for fio.
    [GeneratedRegex(@"\A(-[gj]|--(rate|rate_iops|thinktime)=[0,]*)0*[1-9]")]
    private static partial Regex PacingArgument();
}

/// <summary>At most one of serials, files and scratch files is set. With none, every NVMe drive that is not in use.</summary>
public sealed record TargetChoice
{
    public IReadOnlyList<string> Serials { get; init; } = [];

    /// <summary>With no serials or files: only the drives whose model contains this, in any letter case.</summary>
    [JsonIgnore(Condition = JsonIgnoreCondition.WhenWritingNull)]
    public string? Model { get; init; }

    /// <summary>A file that is missing is created, filled and removed afterwards. One that exists is only read.</summary>
    public IReadOnlyList<string> Files { get; init; } = [];

    /// <summary>How many files to create in the scratch folder.</summary>
    public int ScratchFiles { get; init; }

    /// <summary>The size of each file that NumaIo creates.</summary>
    public long? SizeBytes { get; init; }
}
