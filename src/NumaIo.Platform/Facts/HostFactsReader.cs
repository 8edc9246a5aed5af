using System.Diagnostics;
using NumaIo.Model.Machines;
using NumaIo.Platform.Hosting;
using NumaIo.Platform.Probing;
using NumaIo.Platform.Windows;

namespace NumaIo.Platform.Facts;

/// <summary>Reads the settings and load that bias a measurement. A probe that fails leaves a null value and a reason.</summary>
public static class HostFactsReader
{
    /// <summary>The longer the runs, the longer the idle machine is watched: clock ticks make a glimpse coarse.</summary>
    public static HostFacts Read(IHost host, int runSeconds) =>
        Read(host, Hosts.Os, new LiveProbes(), TimeSpan.FromSeconds(Math.Clamp(runSeconds / 30.0, 0.2, 2)));

    /// <param name="watch">How long to watch the CPUs for background load.</param>
    public static HostFacts Read(IHost host, OsKind os, IProbes probes, TimeSpan watch)
    {
        var inquiry = new Inquiry(probes);
        var hypervisor = inquiry.Note(
            "hypervisor",
            inquiry.Ask("cpuid", "hypervisor", HypervisorLeaves.Read, HypervisorLeaves.Decode)
        );
        var facts = os == OsKind.Windows ? WindowsSettings.Read(inquiry) : LinuxSettings.Read(probes);
        var load = inquiry.Note(
            "background load",
            inquiry.Ask("load", "hundredths-of-a-cpu", () => Watch(host, watch), DecodeLoad)
        );
        return facts with
        {
            Elevated = inquiry.Note(
                "elevation",
                inquiry.Ask<bool?>(
                    "process",
                    "elevated",
                    () => new(BitConverter.GetBytes(Environment.IsPrivilegedProcess)),
                    buffer => buffer.U8(0) != 0
                )
            ),
            Hypervisor = hypervisor?.Role,
            HypervisorVendor = hypervisor?.Vendor,
            BackgroundCpus = load?.Busy,
            IdleKernelCpus = load?.Kernel,
            RestartPending = inquiry.Note("pending restart", PendingRestart.Read(os, probes)),
            Unknowns = inquiry.Unknowns,
        };
    }

    // A bundle may hold only the first figure.
    private static Load DecodeLoad(RawBuffer buffer) =>
        new(buffer.I32(0) / 100.0, buffer.Length >= 8 ? buffer.I32(4) / 100.0 : null);

    private static ProbeResult Watch(IHost host, TimeSpan time)
    {
        using var self = Process.GetCurrentProcess();
        var (ownBefore, ownKernelBefore) = (self.TotalProcessorTime, self.PrivilegedProcessorTime);
        var before = host.ReadCpuTimes() ?? [];
        Thread.Sleep(time);
        var after = host.ReadCpuTimes() ?? [];
        self.Refresh();

        var cpus = before
            .Join(
                after,
                start => start.Cpu,
                end => end.Cpu,
                (start, end) =>
                    (Total: end.Total - start.Total, User: end.User - start.User, Kernel: end.Kernel - start.Kernel)
            )
            .Where(cpu => cpu.Total > 0)
            .ToList();
        if (cpus.Count == 0)
        {
            return ProbeResult.Failed(-1, "the CPU times could not be read");
        }

        byte[] Hundredths(double seconds, TimeSpan own) =>
            BitConverter.GetBytes(
                (int)
                    Math.Round(
                        100 * Math.Clamp((seconds - own.TotalSeconds) / cpus.Average(cpu => cpu.Total), 0, cpus.Count)
                    )
            );
        return new([
            .. Hundredths(cpus.Sum(cpu => cpu.User + cpu.Kernel), self.TotalProcessorTime - ownBefore),
            .. Hundredths(cpus.Sum(cpu => cpu.Kernel), self.PrivilegedProcessorTime - ownKernelBefore),
        ]);
    }

    private sealed record Load(double Busy, double? Kernel);
}
