using NumaIo.Analysis.Rules;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Points;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Planning.Investigating;

/// <summary>Twice the cores at the same total depth. More IOPS mean that CPU was the limit; the same IOPS on busy cores mean contention.</summary>
internal static class CpuTest
{
    private const string Cpu = CpuSaturatedRule.Id;
    private const string Contention = KernelCostRisingRule.Id;

    /// <summary>The same work on twice the cores would leave them half busy at most.</summary>
    private const double StillBusyPercent = 70;

    private const double ScalesPercent = 50;
    private const double CostGrowth = 1.25;

    public static void Run(Inquiry inquiry, int[] drives)
    {
        var subject = inquiry.Subject;
        var experiment = subject
            .Shrinking(drives)
            .Select(running => MoreCores(subject, running, [.. running.Intersect(drives)]))
            .FirstOrDefault(fitting => fitting is not null);
        if (experiment is null || inquiry.Try(experiment) is var trial && !inquiry.Reproduces(trial))
        {
            FewerDrives(inquiry, drives);
            return;
        }

        if (trial.Effect == Effect.Gain)
        {
            inquiry.Confirm(Cpu, drives, trial.Gain * inquiry.Iops(drives), [trial]);
            if (
                subject.Finding(Contention) is { Severity: > Severity.Info }
                && trial.Decision?.LowPercent > ScalesPercent
            )
            {
                inquiry.Refute(Contention, subject.All, trial);
            }

            return;
        }

        if (trial.Effect == Effect.NoGain)
        {
            inquiry.Refute(Cpu, drives, trial);
        }

        var (kernel, user) = (trial.Treatment.Pinned(cpu => cpu.Kernel), trial.Treatment.Pinned(cpu => cpu.User));
        if (!(kernel + user >= StillBusyPercent && kernel > user))
        {
            Triage.SortWithRoom(inquiry, drives);
        }
        else if (trial.Effect == Effect.NoGain)
        {
            inquiry.Confirm(Contention, drives, inquiry.Missing(drives), [trial]);
        }
        else
        {
            FewerDrives(inquiry, drives);
        }
    }

    /// <summary>Whether the kernel kept the control's cores busy, and each I/O cost it more than among the treatment's fewer drives.</summary>
    public static bool WasContended(Trial trial) =>
        trial.Control.KernelMicrosecondsPerIo > CostGrowth * trial.Treatment.KernelMicrosecondsPerIo
        && trial.Control.Pinned(cpu => cpu.Kernel) >= StillBusyPercent;

    /// <summary>With half the depth for each thread. Null when there are too few idle cores.</summary>
    public static Point? OnTwiceTheCores(Subject subject, Point point)
    {
        var (cores, drives, load) = (subject.Cores, point.Drives, point.Workload);
        var doubled = point with
        {
            Workload = load with { Threads = 2 * load.Threads, QueueDepth = load.QueueDepth / 2 },
        };
        if (doubled.Workload.Threads > Workload.MostThreads)
        {
            return null;
        }

        if (cores.Count == 0 || drives.All(drive => drive.Cpus.Count == 0))
        {
            return cores.Count == 0 || drives.Count * doubled.Workload.Threads <= cores.Count ? doubled : null;
        }

        return cores.Find(drives, drives, local: false) is { } spare
            ? doubled with
            {
                Drives = [.. drives.Zip(spare, (drive, more) => cores.Place(drive.Target, drive.Cpus.Concat(more)))],
            }
            : null;
    }

    private static Experiment? MoreCores(Subject subject, int[] running, int[] watched)
    {
        // An odd depth cannot be halved, so the control's is rounded up.
        var control = subject.With(running);
        control = control with
        {
            Workload = control.Workload with { QueueDepth = 2 * ((control.Workload.QueueDepth + 1) / 2) },
        };
        if (OnTwiceTheCores(subject, control) is not { Workload: var load } treatment)
        {
            return null;
        }

        var some = running.Length < subject.All.Length ? $", on {subject.Names(running)} only" : "";
        return new(
            $"cores-{Display.Ranges(watched)}-of-{running.Length}",
            Cpu,
            $"twice the cores ({load.Threads} threads at depth {load.QueueDepth}){some}",
            control,
            treatment,
            watched
        )
        {
            Flags = some.Length > 0 ? null : $"--threads {load.Threads} --queue-depth {load.QueueDepth}",
        };
    }

    // With no cores to add, stopping drives frees the cores that they shared, or the locks.
    private static void FewerDrives(Inquiry inquiry, int[] drives)
    {
        var subject = inquiry.Subject;
        if (drives.Length < 2 || subject.Summary.SharesOneDevice || !drives.Any(inquiry.IsLow))
        {
            return;
        }

        var (kept, stopped) = (drives[..(drives.Length / 2)], drives[(drives.Length / 2)..]);
        var shareCpus = kept.SelectMany(drive => subject[drive].Cpus)
            .Intersect(stopped.SelectMany(drive => subject[drive].Cpus))
            .Any();
        var trial = inquiry.Try(
            SharingTest.Without(subject, kept, stopped) with
            {
                Finding = shareCpus ? Cpu : Contention,
            }
        );
        if (trial.Effect != Effect.Gain)
        {
            return;
        }

        if (shareCpus)
        {
            inquiry.Confirm(Cpu, drives, inquiry.Missing(drives), [trial]);
        }
        else if (WasContended(trial))
        {
            inquiry.Confirm(Contention, drives, inquiry.Missing(drives), [trial]);
        }
    }
}
