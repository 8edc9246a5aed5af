using NumaIo.Model.Machines;
using NumaIo.Platform.Probing;

namespace NumaIo.Platform.Linux;

/// <summary>Reads a machine from /sys and /proc, live or from a bundle. It needs no udev.</summary>
public static class LinuxDiscovery
{
    public static Machine Discover(IProbes probes)
    {
        var sys = new SysFs(probes);
        List<Unknown> unknowns = [];
        var processors = new LinuxProcessors(sys);
        var cpus = processors.Cpus(unknowns);
        return new Machine
        {
            Host = new()
            {
                Os = OsKind.Linux,
                Name = sys.Text("/proc/sys/kernel/hostname"),
                OsVersion = sys.Text("/proc/sys/kernel/osrelease"),
                BootId = sys.Text("/proc/sys/kernel/random/boot_id"),
                CpuModel = SysFs.Field(sys.Text("/proc/cpuinfo"), "model name"),
                L3Bytes = processors.LargestL3(cpus),
                SystemVendor = sys.Text("/sys/class/dmi/id/sys_vendor"),
                SystemModel = sys.Text("/sys/class/dmi/id/product_name"),
                BiosVersion = sys.Text("/sys/class/dmi/id/bios_version"),
            },
            Cpus = cpus,
            Nodes = processors.Nodes(),
            Drives = new LinuxDrives(sys).All(unknowns),
            Unknowns = unknowns,
        };
    }
}
