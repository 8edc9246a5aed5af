using NumaIo.Engines.Fio;

namespace NumaIo.Import.Readers;

/// <summary>
/// Which jobs ran together. <c>stonewall</c> and <c>new_group</c> both start a group, and fio's JSON shows neither,
/// so groups ran together only when the elapsed time has no room for one after another.
/// </summary>
internal static class FioPhases
{
    public static List<List<FioJob>> Of(IReadOnlyList<FioJob> jobs, out string? doubt)
    {
        var groups = jobs.GroupBy(job => job.Group).Select(group => group.ToList()).ToList();
        var lengths = groups.Select(group => group.Max(job => FioFigures.Seconds(job) + (FioOptions.Seconds(job, "ramp_time") ?? 0))).Order().ToList();
        var elapsed = jobs.Max(job => job.ElapsedSeconds);
        var together = lengths is [var shortest, var second, ..] && shortest + second > elapsed;
        doubt = !together && groups.Count > 1 && lengths.Sum() > elapsed ? "some of its groups overlapped, but it does not tell which. Each group is taken as a run of its own." : null;
        return [.. (together ? [[.. jobs]] : groups).SelectMany(phase => phase.GroupBy(Start).Select(started => started.ToList()))];
    }

    private static (string?, double) Start(FioJob job) => (job.Options.GetValueOrDefault("wait_for"), FioOptions.Seconds(job, "startdelay") ?? 0);
}
