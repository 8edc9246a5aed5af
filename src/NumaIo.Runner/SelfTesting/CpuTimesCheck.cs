using NumaIo.Analysis.Doctor;
using NumaIo.Model.Text;
using NumaIo.Platform.Probing;

namespace NumaIo.Runner.SelfTesting;

/// <summary>NumaIo's CPU times must be the engine's.</summary>
internal static class CpuTimesCheck
{
    private const string Id = "self-test-cpu-times";

    // Another program can spoil one short window, so only a difference in every trial counts.
    private const int Trials = 3;

    // The kernel's counters go by ticks, some of which a busy virtual machine loses.
    private const double LeastShare = 0.5;
    private const double MostShare = 1.5;
    private const double LeastSeconds = 0.1;

    public static Check Run(Subject subject)
    {
        var check = Try(subject, 1);
        for (var trial = 2; trial <= Trials && check.Status == CheckStatus.Fail; trial++)
        {
            check = Try(subject, trial);
        }

        return check;
    }

    private static Check Try(Subject subject, int trial) =>
        subject.IsWindows
            ? Judge(subject.Probes.Record($"self-test|diskspd times {trial}", () => CpuTimeTrials.DiskSpd(subject)))
            : Judge(subject.Probes.Record($"self-test|fio times {trial}", () => CpuTimeTrials.Fio(subject)));

    private static Check Judge(Reading<DiskSpdTimes> reading)
    {
        if (reading.Value is not { Ours.Count: > 0, Theirs.Count: > 0 } times)
        {
            return Outcomes.NotTried(Id, reading.Error ?? "NumaIo or DiskSpd read no CPU times");
        }

        return CpuAgreement.Difference(times.Ours, times.Theirs) is { } difference
            ? Failed(difference)
            : new(
                Id,
                CheckStatus.Pass,
                $"DiskSpd reports the same times for {Display.Count(times.Ours.Count, "CPU")}."
            );
    }

    // fio counts only its own thread, and other programs may share the CPU. So ours lies between fio's and the clock's.
    private static Check Judge(Reading<FioTimes> reading)
    {
        if (reading.Value is not { Theirs: >= LeastSeconds } times)
        {
            return Outcomes.NotTried(Id, reading.Error ?? "fio got too little CPU time");
        }

        var seen =
            $"NumaIo saw CPU {times.Cpu} busy for {Display.Number(times.Ours, 2)} of {Display.Number(times.Elapsed, 2)} s, and fio used {Display.Number(times.Theirs, 2)} s of it";
        return times.Ours < LeastShare * times.Theirs || times.Ours > MostShare * times.Elapsed
            ? Failed(seen)
            : new(Id, CheckStatus.Pass, $"{seen}.");
    }

    private static Check Failed(string difference) =>
        new(
            Id,
            CheckStatus.Fail,
            $"CPU times disagreed in {Trials} trials. In the last, {difference}.",
            $"Doubt the CPU figures; IOPS and latency are not affected. {Outcomes.ReportIt}"
        );
}
