using NumaIo.Engines.Fio;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Results;

namespace NumaIo.Import.Readers;

/// <summary>Every option that a workload's keys do not hold, so that only runs with equal options are repeats.</summary>
internal static class FioTraits
{
    /// <param name="jobs">Those of the run's first target, which a sweep keeps as it adds drives.</param>
    public static IEnumerable<Trait?> Of(IReadOnlyList<FioJob> jobs)
    {
        var first = jobs[0];
        var pause = Values(jobs, job => job.Options.GetValueOrDefault("thinktime"));
        var isOpen = !first.ListsOptions || first.Options.Values.Contains(FioJobs.Unknown);
        return
        [
            Trait.If(jobs.Any(IsCached), TraitKind.Cached),
            Trait.Of(TraitKind.RateLimit, Values(jobs, job => LimitName(job) is { } name ? job.Options[name] : null)),
            Trait.Of(TraitKind.ThinkTime, pause.AsSpan().ContainsAnyInRange('1', '9') ? pause : null),
            Trait.Of(TraitKind.Job, isOpen ? first.Name : null),
            .. Options(jobs).Where(option => !IsPinning(option)).Select(option => new Trait(TraitKind.Other, option)),
        ];
    }

    /// <summary>Each target's pinning, and where its options are not those of the first.</summary>
    public static IEnumerable<string> OfDrives(ILookup<string, FioJob> targets)
    {
        var shared = Of([.. targets.First()])
            .OfType<Trait>()
            .Where(trait => trait.Kind == TraitKind.Other)
            .Select(trait => trait.Value!)
            .ToList();
        foreach (var target in targets.OrderBy(target => target.Key, StringComparer.Ordinal))
        {
            var own = Options([.. target]);
            foreach (var option in own.Except(shared).Concat(shared.Except(own).Select(absent => "no " + absent)))
            {
                yield return $"{option}{ImportSource.OnTarget}{target.Key}";
            }
        }
    }

    /// <summary>Whether the targets differ in caching or pacing, so that their figures cannot be held against each other.</summary>
    public static bool Vary(ILookup<string, FioJob> targets) =>
        targets
            .Select(target => new Traits([
                .. Of([.. target]).Where(trait => trait?.Kind is not (TraitKind.Other or TraitKind.Job)),
            ]))
            .Distinct()
            .Count() > 1;

    private static bool IsCached(FioJob job) =>
        FioOptions.Option(job, "direct", "0") == "0" && job.Options.GetValueOrDefault("buffered") != "0";

    private static bool IsPinning(string option) =>
        option.Split('=')[0] is "cpumask" or "numa_cpu_nodes" or "numa_mem_policy";

    private static string? LimitName(FioJob job) =>
        Array.Find(["rate_iops", "rate"], name => job.Options.GetValueOrDefault(name) is not (null or "0"));

    private static string? Values(IReadOnlyList<FioJob> jobs, Func<FioJob, string?> value) =>
        jobs.Select(value).OfType<string>().Distinct().ToList() is [_, ..] values ? string.Join('+', values) : null;

    private static List<string> Options(IReadOnlyList<FioJob> jobs) =>
        [
            .. jobs.SelectMany(job =>
                    job.Options.Where(option =>
                        FioOptionText.Matters(option.Key, option.Value)
                        && !IsHeldElsewhere(job, option.Key, option.Value)
                    )
                )
                .GroupBy(option => option.Key, option => option.Value)
                .Select(option => $"{option.Key}={string.Join('+', option.Distinct().Order(StringComparer.Ordinal))}")
                .Order(StringComparer.Ordinal),
        ];

    private static bool IsHeldElsewhere(FioJob job, string name, string value) =>
        name switch
        {
            "filename" or "directory" or "cpus_allowed" or "numjobs" or "iodepth" => true,
            "direct" or "buffered" or "thinktime" or "rwmixread" or "rwmixwrite" => true,
            "rw" => !value.Contains(':'),
            "bs" => FioOptions.Load(job).BlockSize is not null,
            _ => name == LimitName(job),
        };
}
