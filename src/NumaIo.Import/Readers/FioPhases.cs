using NumaIo.Engines.Fio;

namespace NumaIo.Import.Readers;

/// <summary>Jobs that ran at the same time.</summary>
/// <param name="HasRate">False when the report adds up I/O without telling how long it took.</param>
internal sealed record FioPhase(List<FioJob> Jobs, string? Warning = null, bool HasRate = true);

/// <summary>
/// Which jobs ran together. <c>stonewall</c> and <c>new_group</c> both start a group, and fio's JSON shows neither,
/// so groups ran together only when the elapsed time has no room for one after another.
/// </summary>
internal static class FioPhases
{
    // Jobs that start within this share of their length ran together.
    private const double Stagger = 0.1;

    // fio rounds its elapsed time up, and takes a moment to start.
    private const double SlackSeconds = 2;

    public static List<FioPhase> Of(IReadOnlyList<FioJob> jobs, IReadOnlyList<FioDisk> disks)
    {
        var groups = jobs.GroupBy(job => job.Group).Select(group => group.ToList()).ToList();
        var lengths = groups.Select(group => group.Max(Length)).Order().ToList();
        var elapsed = jobs.Max(job => job.ElapsedSeconds);
        var together = lengths is [var shortest, var second, ..] && shortest + second > elapsed;
        var phases = (
            together
                ?
                [
                    [.. jobs],
                ]
                : groups
        ).SelectMany(ByStart).Select(phase => Unfolded(phase, groups.Count == 1 ? disks : [])).ToList();
        if (!together && groups.Count > 1 && lengths.Sum() > elapsed)
        {
            phases[0] = phases[0] with
            {
                Warning = phases[0].Warning
                    ?? "some of its groups overlapped, but it does not say which. Each group is taken as a run of its own.",
            };
        }

        return phases;
    }

    private static double Length(FioJob job) => FioFigures.Seconds(job) + (FioOptions.Seconds(job, "ramp_time") ?? 0);

    // With a range, each thread draws a delay of its own.
    private static (double Least, double Most) Delay(FioJob job)
    {
        var ends = job
            .Options.GetValueOrDefault("startdelay", "0")
            .Split('-', ':', ',')
            .Select(end => FioOptions.Seconds(end) ?? 0)
            .ToList();
        return (ends.Min(), ends.Max());
    }

    private static bool StartsAtRandom(FioJob job) =>
        Delay(job).Most - Delay(job).Least > Stagger * Length(job) && !HasNoRoomForTurns(job, Delay(job).Least);

    private static bool HasNoRoomForTurns(FioJob job, double delay) =>
        job.ElapsedSeconds <= delay + ((1 + Stagger) * Length(job)) + SlackSeconds;

    private static List<FioPhase> ByStart(List<FioJob> jobs)
    {
        if (jobs.Count > 1 && jobs.Exists(StartsAtRandom))
        {
            return jobs.ConvertAll(job => new FioPhase(
                [job],
                "its jobs started at random times and may not have overlapped, so each is taken as a run of its own."
            ));
        }

        var phases = new List<FioPhase>();
        foreach (var waiting in jobs.GroupBy(job => job.Options.GetValueOrDefault("wait_for")))
        {
            FioJob? first = null;
            foreach (var job in waiting.OrderBy(job => Delay(job).Least))
            {
                var late = first is null ? double.PositiveInfinity : Delay(job).Least - Delay(first).Least;
                var length = Length(first ?? job);
                if (late > Stagger * length)
                {
                    phases.Add(
                        new(
                            [],
                            late < length
                                ? "its jobs started at different times and overlapped only in part, so they are not added up."
                                : null
                        )
                    );
                    first = job;
                }

                phases[^1].Jobs.Add(job);
            }
        }

        return phases;
    }

    // Group reporting divides all of a group's I/O by its longest job's time, even when the jobs took turns.
    private static FioPhase Unfolded(FioPhase phase, IReadOnlyList<FioDisk> disks)
    {
        if (phase.Jobs is not [{ Threads: > 1 } job] || HasNoRoomForTurns(job, 0))
        {
            return phase;
        }

        var ownDelay =
            Delay(job).Most > Stagger * Length(job) && job.OwnOptions.Any(option => option.Name == "startdelay");
        if (
            !StartsAtRandom(job)
            && !(FioOptions.HidesOtherJobs(job) && (ownDelay || job.Options.ContainsKey("wait_for")))
        )
        {
            return phase;
        }

        var atOnce = StartsAtRandom(job) ? 1 : Math.Max(1, FioOptions.Whole(job, "numjobs", "1") ?? 1);
        var turns = (double)job.Threads.Value / atOnce;

        // A drive cannot have been busy for the time of all turns unless they came one after another.
        var busySeconds = disks is [var only] ? job.ElapsedSeconds * only.BusyPercent / 100 : null;
        if (!(busySeconds >= (1 - (Stagger / turns)) * turns * Length(job)))
        {
            return new(
                phase.Jobs,
                "group reporting has added up jobs that may not have overlapped, so there is no total. Run fio without group_reporting.",
                HasRate: false
            );
        }

        FioDirection? Spread(FioDirection? side) =>
            side is null ? null : side with { Seconds = side.Seconds * turns, Iops = side.Iops / turns };
        return new(
            [
                job with
                {
                    Read = Spread(job.Read),
                    Write = Spread(job.Write),
                    Mixed = Spread(job.Mixed),
                    Threads = atOnce,
                },
            ],
            "group reporting has added up jobs that ran one after another. The figures are their mean."
        );
    }
}
