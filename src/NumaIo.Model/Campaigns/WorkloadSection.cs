using System.Text.RegularExpressions;
using NumaIo.Model.Reading;

namespace NumaIo.Model.Campaigns;

/// <summary>The <c>workloads</c> key. Each entry gives one workload for every combination of its lists.</summary>
internal static partial class WorkloadSection
{
    public const int MostWorkloads = 1000;

    private const int LongestName = 64;

    public static Workload Default { get; } = Named(WorkloadKey.Defaults, null);

    public static Campaign Read(Field root, Campaign campaign)
    {
        const string Example = "[ { \"pattern\": \"random\", \"blockSize\": \"4KiB\" } ]";
        var list = root.Required("workloads", Example);
        if (list.IsPresent && list.Items().Count == 0)
        {
            list.Problem($"the list is empty. Add a workload, such as {Example}.");
        }

        var read = new List<(Workload Workload, Field Entry)>();
        foreach (var entry in list.Items())
        {
            var workloads = Expand(entry).Take(MostWorkloads + 1).ToList();
            if (read.Count + workloads.Count > MostWorkloads)
            {
                entry.Problem(
                    $"the lists bring the campaign above the limit of {MostWorkloads} workloads. Shorten them, or split the campaign."
                );
            }
            else if (IsNew(entry, workloads, read))
            {
                read.AddRange(workloads.Select(workload => (workload, entry)));
            }
        }

        return read.Count == 0 ? campaign : campaign with { Workloads = [.. read.Select(item => item.Workload)] };
    }

    /// <summary>Every combination of the lists of a workload or a stream.</summary>
    public static IEnumerable<WorkloadValues> Combinations(Field entry)
    {
        IEnumerable<WorkloadValues> combinations = entry.IsObject ? [WorkloadKey.Defaults] : [];
        foreach (var key in WorkloadKey.All)
        {
            var setters = key.Read(entry[key.Name]).ToList();
            combinations = combinations.SelectMany(values => setters.Select(set => set(values)).DefaultIfEmpty(values));
        }

        return combinations;
    }

    private static IEnumerable<Workload> Expand(Field entry)
    {
        var name = Name(entry["name"]);
        var workloads = entry["streams"].IsPresent
            ? StreamSection.Expand(entry, name)
            : Combinations(entry).Select(values => Named(values, name));
        var warmup = entry["warmup"].As(CampaignValues.Warmup);
        var (duration, earlyStop) = DurationSection.Read(entry["duration"]);
        entry.RefuseUnknownKeys(StrayKeys.InWorkload);
        return workloads.Select(workload =>
            workload with
            {
                WarmupSeconds = warmup,
                DurationSeconds = duration,
                EarlyStop = earlyStop,
            }
        );
    }

    // Entries without a name may share the one that they are given, as long as their values differ.
    private static bool IsNew(Field entry, List<Workload> workloads, List<(Workload Workload, Field Entry)> read)
    {
        var (names, values) = (
            workloads.Select(workload => workload.Name).ToHashSet(StringComparer.OrdinalIgnoreCase),
            workloads.Select(workload => workload.WithoutTimes()).ToHashSet()
        );
        foreach (var (earlier, earlierEntry) in read.Where(item => names.Contains(item.Workload.Name)))
        {
            if (entry["name"].IsPresent || earlierEntry["name"].IsPresent)
            {
                entry["name"]
                    .Problem(
                        $"\"{earlier.Name}\" is already the name of {earlierEntry.Path}. Give each entry a name of its own."
                    );
                return false;
            }

            if (values.Contains(earlier.WithoutTimes()))
            {
                var fix = workloads.Contains(earlier)
                    ? "Remove one of them."
                    : "To run it with other times too, give each entry a name.";
                entry.Problem($"{earlierEntry.Path} already gives {earlier.Describe()}. {fix}");
                return false;
            }
        }

        return true;
    }

    public static string? Name(Field field)
    {
        var name = field.Text();
        if (name is null)
        {
            return null;
        }

        if (name.Length <= LongestName && char.IsAsciiLetterOrDigit(name[0]) && !Unsafe().IsMatch(name))
        {
            return name;
        }

        var safe = Unsafe().Replace(name, "-").Trim('-', '.', '_');
        var example = safe.Length is > 0 and <= LongestName ? safe : Default.Name;
        field.Refuse(
            $"The name is part of each point's id, so use up to {LongestName} ASCII letters, digits, dots, hyphens and underscores, "
                + $"starting with a letter or digit, such as \"{example}\"."
        );
        return example;
    }

    private static Workload Named(WorkloadValues values, string? name) =>
        Workload.From(name ?? values.DefaultName(), values);

    [GeneratedRegex("[^A-Za-z0-9._-]+")]
    private static partial Regex Unsafe();
}
