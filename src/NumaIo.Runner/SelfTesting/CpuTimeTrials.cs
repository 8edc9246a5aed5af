using System.Diagnostics;
using System.Text.Json.Nodes;
using NumaIo.Engines.Locating;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Platform;
using NumaIo.Platform.Hosting;
using NumaIo.Platform.Processes;
using NumaIo.Runner.Measuring;
using NumaIo.Runner.Safety;

namespace NumaIo.Runner.SelfTesting;

internal sealed record DiskSpdTimes(IReadOnlyList<CpuUsage>? Ours, IReadOnlyList<CpuUsage>? Theirs);

/// <summary>Seconds: that the CPU was busy by NumaIo's reading, that fio says it used, and that passed.</summary>
internal sealed record FioTimes(CpuId Cpu, double Ours, double Theirs, double Elapsed);

/// <summary>Runs the engine for a second, timed by both. A trial that cannot be made throws its reason.</summary>
internal static class CpuTimeTrials
{
    private static readonly TimeSpan Limit = TimeSpan.FromSeconds(30);

    public static DiskSpdTimes DiskSpd(Subject subject)
    {
        var view = EngineTrial.Run(Hosts.Current, subject.EnginePath, _ => { }, subject.Cancel);
        return (view.Problem ?? view.TrialSkipped ?? view.TrialFailure) is { } reason
            ? throw new IOException(reason)
            : new(view.OurCpu, view.EngineCpu);
    }

    /// <summary>fio's null engine keeps one CPU busy and opens no file.</summary>
    public static FioTimes Fio(Subject subject)
    {
        var fio = EngineLocator.Find(OsConventions.Engine, subject.EnginePath).Executable;
        var cpu = subject.Machine.Cpus.LastOrDefault(cpu => cpu.Allowed)?.Id
            ?? throw new IOException("no CPU is known");
        using var alone = MachineLock.Take("running doctor");

        var clock = Stopwatch.StartNew();
        var before = BusySeconds(cpu);
        var (launch, output) = ChildProcess.Run(
            [
                fio,
                "--readonly",
                "--output-format=json",
                "--thread",
                "--name=trial",
                "--ioengine=null",
                "--rw=read",
                "--size=1g",
                "--time_based",
                "--runtime=1",
                $"--cpus_allowed={cpu.Index}",
            ],
            Limit,
            subject.Cancel
        );
        var ours = BusySeconds(cpu) - before;

        var report = Charset.Decode(output.Stdout);
        var start = report.IndexOf('{');
        var job = launch.ExitCode == 0 && start >= 0 ? JsonNode.Parse(report[start..])?["jobs"]?[0] : null;
        var theirs = ((double?)job?["usr_cpu"] + (double?)job?["sys_cpu"]) / 100 * (double?)job?["job_runtime"] / 1000;
        return new(
            cpu,
            ours,
            theirs ?? throw new IOException($"fio reported no CPU time. {launch.Stderr}".Trim()),
            clock.Elapsed.TotalSeconds
        );
    }

    private static double BusySeconds(CpuId cpu) =>
        Hosts
            .Current.ReadCpuTimes()
            ?.Where(times => times.Cpu == cpu)
            .Select(times => (double?)(times.User + times.Kernel))
            .FirstOrDefault()
        ?? throw new IOException("NumaIo read no CPU times");
}
