using System.Text.RegularExpressions;
using NumaIo.Engines.Fio;
using NumaIo.Model.Metrics;

namespace NumaIo.Import.Readers;

/// <summary>The drives of a run. Its options name them, and where they do not, Linux's disk counters may.</summary>
/// <param name="Threads">On each drive.</param>
/// <param name="MayBeMore">Group reporting hides jobs, and nothing tells where they ran.</param>
internal sealed partial record FioDrives(List<ImportedDrive> All, int? Threads, bool MayBeMore)
{
    // The counters also hold other programs' I/O, and fio may stop reading them just before its jobs end.
    private const double Tolerance = 0.2;

    /// <param name="report">All the jobs of the report, whose I/O the disks have counted.</param>
    public static FioDrives Of(
        ILookup<string, FioJob> targets,
        List<FioJob> jobs,
        Measurement? total,
        List<FioJob> report,
        IReadOnlyList<FioDisk> counted
    )
    {
        var disks = Busy(counted, report.Sum(FioFigures.Ios));

        // The counters cover the whole report, so they tell a part of it nothing unless there is only one disk.
        if (jobs.Count < report.Count && disks.Count > 1)
        {
            disks = [];
        }

        var shares = Shares(disks, jobs, total);
        var hidden = jobs.Exists(FioOptions.HidesOtherJobs);
        var unnamed = targets.Contains(FioOptions.UnnamedFiles) && jobs.Exists(job => !job.ListsOptions);
        var threads = Sum(jobs.Select(job => job.Threads));
        var isCounted = !hidden || jobs.Exists(job => job.Threads > FioOptions.Whole(job, "numjobs", "1"));
        if (disks.Count > 0 && (unnamed || (hidden && disks.Count > targets.Count)))
        {
            return new(
                disks.ConvertAll(disk => new ImportedDrive(
                    Path(disk),
                    disks.Count == 1 ? total : shares.GetValueOrDefault(Path(disk)),
                    []
                )),
                isCounted ? PerDrive(threads, disks.Count) : null,
                false
            );
        }

        var mayBeMore = hidden && disks.Count == 0;
        Measurement? Measure(IGrouping<string, FioJob> target) =>
            targets.Count switch
            {
                _ when mayBeMore || total is null => null,
                1 => total,
                _ when target.All(job => FioOptions.Targets(job).Count == 1) => FioFigures.Measure([.. target]),
                _ => shares.GetValueOrDefault(target.Key),
            };
        var each = targets
            .Select(target => Sum(target.Select(job => PerDrive(job.Threads, FioOptions.List(job, "directory").Count))))
            .Distinct()
            .ToList();
        return new(
            [
                .. targets.Select(target => new ImportedDrive(
                    target.Key,
                    Measure(target),
                    [.. target.SelectMany(FioOptions.Cpus).Distinct().OrderBy(cpu => cpu.Index)]
                )),
            ],
            each is [var same] && isCounted && !mayBeMore ? same : null,
            mayBeMore
        );
    }

    private static string Path(FioDisk disk) => "/dev/" + disk.Name;

    private static int? Sum(IEnumerable<int?> counts) => counts.Aggregate((int?)0, (sum, count) => sum + count);

    // Fewer threads than drives each serve several.
    private static int? PerDrive(int? threads, int drives) =>
        drives > 0 && threads % drives == 0 ? threads / drives : threads;

    /// <summary>The devices that did the jobs' I/O, each counted once. None when the I/O went elsewhere, as to the cache.</summary>
    private static List<FioDisk> Busy(IReadOnlyList<FioDisk> counted, double ios)
    {
        var names = counted.Select(disk => disk.Name).ToHashSet();
        bool IsPartOfAnother(FioDisk disk) =>
            Partition().Match(disk.Name) is { Success: true } number && names.Contains(disk.Name[..number.Index]);
        var disks = counted
            .Where(disk => disk.Ios > 0 && !IsPartOfAnother(disk))
            .DistinctBy(disk => disk.Name)
            .ToList();
        var enough = (1 - Tolerance) * ios;

        // A volume is one target, and is listed before the members or volumes under it.
        if (disks.FindAll(disk => disk.HasMembers) is [var top, ..] volumes)
        {
            disks = top.Ios >= enough ? [top] : volumes;
        }

        return disks.Sum(disk => disk.Ios) >= enough
            ? [.. disks.OrderBy(disk => disk.Name.Length).ThenBy(disk => disk.Name, StringComparer.Ordinal)]
            : [];
    }

    // Counters far above fio's own hold other I/O, or I/O that was split, and do not tell each drive's part.
    private static Dictionary<string, Measurement> Shares(List<FioDisk> disks, List<FioJob> jobs, Measurement? total)
    {
        var counted = disks.Sum(disk => disk.Ios);
        var ramp = jobs.Max(job => FioOptions.Seconds(job, "ramp_time")) ?? 0;
        return total is not null && counted <= (1 + Tolerance) * total.Iops * (total.Seconds + ramp)
            ? disks.ToDictionary(Path, disk => FioFigures.Share(total, disk.Ios / counted))
            : [];
    }

    [GeneratedRegex(@"(?<=[0-9])p[0-9]+\z|(?<=\A(sd|vd|xvd|hd)[a-z]+)[0-9]+\z")]
    private static partial Regex Partition();
}
