using NumaIo.Engines.DiskSpd;
using NumaIo.Engines.Fio;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Text;

namespace NumaIo.Import.Readers;

/// <summary>Reads an engine's options as a workload's span and rate. Null wherever they might mean something else.</summary>
internal static class SpanAndRate
{
    /// <summary>-f is a span when it starts at 0, and is not just the size of the file that -c made.</summary>
    public static DriveSpan? Span(DiskSpdTargetRequest target) =>
        target.Options.FirstOrDefault(option => option is ['-', 'f', >= '0' and <= '9', ..]) is { } end
        && !target.Options.Any(option => option is ['-', 'B', ..] || option == "-c" + end[2..])
        && Units.TrySize(end[2..], out var bytes)
            ? DriveSpan.OfBytes(bytes)
            : null;

    /// <summary>-g is for each thread: bytes a millisecond, or IOPS when it ends in i.</summary>
    public static Rate? RateOf(DiskSpdTargetRequest target, int? threads)
    {
        if (
            target.ThinkMilliseconds is not null
            || threads is not > 0
            || target.Limit is not (> 0 and <= uint.MaxValue and var limit)
        )
        {
            return null;
        }

        return Of((double)limit * threads.Value, inIops: target.Options.Contains($"-g{limit}i"), bytesEach: 1000);
    }

    /// <summary>Only on a device, since a file's size is the whole of that target.</summary>
    public static DriveSpan? Span(IReadOnlyList<FioJob> jobs)
    {
        var whole = jobs.All(job =>
            FioOptions.Targets(job) is [var path]
            && RawDisks.Name(path) is not null
            && !Has(job, "offset")
            && !Has(job, "offset_increment")
        );
        return whole && Shared(jobs, "size") is { } size ? DriveSpan.Parse(size) : null;
    }

    /// <summary>fio's limits are for each job, and for reads and writes apart.</summary>
    /// <param name="threads">On each drive.</param>
    public static Rate? RateOf(IReadOnlyList<FioJob> jobs, int? writePercent, int? threads)
    {
        var inIops = jobs.Any(job => Has(job, "rate_iops"));
        var unclear = jobs.Any(job =>
            FioOptions.Targets(job).Count != 1
            || Has(job, "thinktime")
            || job.Options.GetValueOrDefault("kb_base") == "1000"
            || (inIops && Has(job, "rate"))
        );
        if (unclear || threads is not > 0 || Shared(jobs, inIops ? "rate_iops" : "rate") is not { } text)
        {
            return null;
        }

        // With a mix, one value limits each direction to it, which is no rate of the whole.
        var each = (writePercent, text.Split(',')) switch
        {
            (0, [var read, ..]) => Limit(read),
            (100, [var both]) => Limit(both),
            (100, [_, var write, ..]) => Limit(write),
            (> 0, [var read, var write, ..]) => Limit(read) + Limit(write),
            _ => null,
        };
        return each is { } limit ? Of(limit * threads.Value, inIops, bytesEach: 1) : null;
    }

    private static Rate Of(double amount, bool inIops, int bytesEach) =>
        inIops ? Rate.OfIops(amount) : Rate.OfBytes((long)Math.Min(amount * bytesEach, 1e18));

    // fio takes 1k for 1024 and 1ki for 1000, unless kb_base swaps them.
    private static double? Limit(string text) =>
        !text.Contains('i', StringComparison.OrdinalIgnoreCase) && Units.TrySize(text, out var limit) && limit > 0
            ? limit
            : null;

    private static bool Has(FioJob job, string name) => job.Options.GetValueOrDefault(name) is not (null or "0");

    private static string? Shared(IReadOnlyList<FioJob> jobs, string name) =>
        jobs.Select(job => job.Options.GetValueOrDefault(name)).Distinct().ToList() is [var only] ? only : null;
}
