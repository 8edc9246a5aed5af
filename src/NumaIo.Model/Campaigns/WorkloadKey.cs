using NumaIo.Model.Reading;
using NumaIo.Model.Text;
using Setter = System.Func<NumaIo.Model.Campaigns.WorkloadValues, NumaIo.Model.Campaigns.WorkloadValues>;

namespace NumaIo.Model.Campaigns;

/// <summary>The table of a workload's keys. Reading, advice, ids, names and every output's columns follow from it.</summary>
/// <param name="Name">In campaign files, JSON and CSV.</param>
/// <param name="Value">As JSON and CSV give it. Null when it is unknown or not set.</param>
/// <param name="Id">Its part of a point's id. Null for an optional key that is not set, so that ids stay as they were.</param>
/// <param name="Read">One setter for each value that a campaign file gives.</param>
public sealed record WorkloadKey(
    string Name,
    Func<WorkloadValues, object?> Value,
    Func<WorkloadValues, string?> Id,
    Func<Field, IEnumerable<Setter>> Read,
    Setter Clear
)
{
    private const string Unknown = "unknown";

    public static WorkloadValues Defaults { get; } = new Workload { Name = "" }.Known;

    public static WorkloadKey Threads { get; } =
        Key(
            "threads",
            CampaignValues.Threads,
            load => load.Threads,
            (load, threads) => load with { Threads = threads },
            load => Tagged("t", load.Threads)
        ) with
        {
            Label = load => load.Threads is { } threads ? Display.Count(threads, "thread") : null,
            Aliases = ["numjobs"],
        };

    public static WorkloadKey Depth { get; } =
        Key(
            "queueDepth",
            CampaignValues.QueueDepth,
            load => load.QueueDepth,
            (load, depth) => load with { QueueDepth = depth },
            load => Tagged("q", load.QueueDepth)
        ) with
        {
            Label = load => load.QueueDepth is { } depth ? $"depth {depth}" : null,
            Aliases = ["qd", "iodepth", "outstanding"],
        };

    /// <summary>In the order of ids and columns. A new key goes last, and is optional.</summary>
    public static IReadOnlyList<WorkloadKey> All { get; } =
    [
        Key(
            "pattern",
            Expect.Word<AccessPattern>(),
            load => load.Pattern?.Word(),
            (load, pattern) => load with { Pattern = pattern },
            load => load.Pattern?.Word() ?? Unknown,
            takesList: false
        ),
        Key(
            "blockSize",
            CampaignValues.BlockSize,
            load => load.BlockSize,
            (load, size) => load with { BlockSize = (int?)size },
            load => load.BlockSize is { } size ? Display.Size(size) : Unknown
        ) with
        {
            Aliases = ["bs"],
        },
        Key(
            "writePercent",
            CampaignValues.WritePercent,
            load => load.WritePercent,
            (load, percent) => load with { WritePercent = percent },
            load => Tagged("w", load.WritePercent)
        ),
        Threads,
        Depth,
        Key(
            "ioRing",
            Expect.Boolean,
            load => load.IoRing,
            (load, on) => load with { IoRing = on == true ? true : null },
            load => load.IoRing is null ? null : "ioring"
        ) with
        {
            Label = load => load.IoRing is null ? null : "IoRing",
        },
        Key(
            "bypassIo",
            Expect.Word<BypassIo>(),
            load => load.BypassIo?.Word(),
            (load, mode) => load with { BypassIo = mode == BypassIo.Off ? null : mode },
            load => load.BypassIo is { } mode ? $"bypass-{mode.Word()}" : null
        ) with
        {
            Label = load => load.BypassIo is { } mode ? $"{mode.Word()} BypassIO" : null,
        },
        // An imported run has its span and rate among its traits too, which give it its id and its words.
        Key(
            "span",
            DriveSpan.Rule,
            load => load.Span?.ToString(),
            (load, span) => load with { Span = span?.OrWhole() },
            load => load is { Span: { } span, Traits.All: [] } ? $"span{span}".Replace("%", "pct") : null
        ) with
        {
            Label = load => load is { Span: { } span, Traits.All: [] } ? $"{span} span" : null,
            Aliases = ["size", "range", "activerange", "lbarange"],
        },
        Key(
            "rate",
            Rate.Rule,
            load => load.Rate?.ToString(),
            (load, rate) => load with { Rate = rate?.OrUnlimited() },
            load =>
                load is { Rate: { } rate, Traits.All: [] } ? $"rate{rate}".Replace(" ", "").Replace("/s", "ps") : null
        ) with
        {
            Label = load => load is { Rate: { } rate, Traits.All: [] } ? $"{rate.Describe()} pace" : null,
            Aliases = ["rate_iops", "rateiops", "iops", "throttle", "throughput"],
        },
    ];

    /// <summary>The words that tell points apart in a sentence. Null where the workload's name does that.</summary>
    public Func<WorkloadValues, string?> Label { get; private init; } = _ => null;

    /// <summary>Other tools' words for it, in lower case.</summary>
    public IReadOnlyList<string> Aliases { get; private init; } = [];

    /// <summary>It has no default, so a workload may be without it.</summary>
    public bool IsOptional => Value(Defaults) is null;

    /// <summary>The words for the optional keys that are set.</summary>
    public static IEnumerable<string> OptionalLabels(WorkloadValues values) =>
        All.Where(key => key.IsOptional).Select(key => key.Label(values)).OfType<string>();

    private static string Tagged(string tag, int? value) => value is null ? $"{tag}-{Unknown}" : tag + value;

    private static WorkloadKey Key<T>(
        string name,
        ValueRule<T> rule,
        Func<WorkloadValues, object?> get,
        Func<WorkloadValues, T?, WorkloadValues> set,
        Func<WorkloadValues, string?> id,
        bool takesList = true
    )
        where T : struct
    {
        IEnumerable<T> Values(Field field)
        {
            if (!takesList)
            {
                return field.As(rule) is { } only ? [only] : [];
            }

            if (field.IsPresent && field.Items().Count == 0)
            {
                field.Problem("the list is empty. Fill it in, or remove it for the default.");
            }

            return field.Distinct(rule);
        }

        return new(
            name,
            get,
            id,
            field => Values(field).Select<T, Setter>(value => load => set(load, value)),
            load => set(load, null)
        );
    }
}
