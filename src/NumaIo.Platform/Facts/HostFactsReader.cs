using System.Diagnostics;
using NumaIo.Model.Machines;
using NumaIo.Platform.Hosting;
using NumaIo.Platform.Probing;
using NumaIo.Platform.Windows;

namespace NumaIo.Platform.Facts;

/// <summary>Reads the settings and load that bias a measurement. A probe that fails leaves a null value and a reason.</summary>
public static class HostFactsReader
{
    /// <summary>A glimpse, short enough for the start of every run.</summary>
    public static HostFacts Read(IHost host) => Read(host, Hosts.Os, new LiveProbes(), TimeSpan.FromSeconds(0.2));

    /// <param name="watch">How long to watch the CPUs for background load.</param>
    public static HostFacts Read(IHost host, OsKind os, IProbes probes, TimeSpan watch)
    {
        var inquiry = new Inquiry(probes);
        var hypervisor = inquiry.Note(
            "hypervisor",
            inquiry.Ask("cpuid", "hypervisor", HypervisorLeaves.Read, HypervisorLeaves.Decode)
        );
        var facts = os == OsKind.Windows ? WindowsSettings.Read(inquiry) : LinuxSettings.Read(probes);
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
            BackgroundCpus = inquiry.Note(
                "background load",
                inquiry.Ask<double?>(
                    "load",
                    "hundredths-of-a-cpu",
                    () => Watch(host, watch),
                    buffer => buffer.I32(0) / 100.0
                )
            ),
            RestartPending = inquiry.Note("pending restart", PendingRestart.Read(os, probes)),
            Unknowns = inquiry.Unknowns,
        };
    }

    private static ProbeResult Watch(IHost host, TimeSpan time)
    {
        using var self = Process.GetCurrentProcess();
        var ownBefore = self.TotalProcessorTime;
        var before = host.ReadCpuTimes() ?? [];
        Thread.Sleep(time);
        var after = host.ReadCpuTimes() ?? [];
        self.Refresh();
        var own = (self.TotalProcessorTime - ownBefore).TotalSeconds;

        var cpus = before
            .Join(
                after,
                start => start.Cpu,
                end => end.Cpu,
                (start, end) =>
                    (Total: end.Total - start.Total, Busy: end.User + end.Kernel - start.User - start.Kernel)
            )
            .Where(cpu => cpu.Total > 0)
            .ToList();
        return cpus.Count == 0
            ? ProbeResult.Failed(-1, "the CPU times could not be read")
            : new(
                BitConverter.GetBytes(
                    (int)
                        Math.Round(
                            100
                                * Math.Clamp(
                                    (cpus.Sum(cpu => cpu.Busy) - own) / cpus.Average(cpu => cpu.Total),
                                    0,
                                    cpus.Count
                                )
                        )
                )
            );
    }
}
