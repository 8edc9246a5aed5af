using NumaIo.Model.Machines;
using NumaIo.Platform.Linux;
using NumaIo.Platform.Probing;
using NumaIo.Platform.Windows;

namespace NumaIo.Platform.Hosting;

/// <summary>Picks the Windows or the Linux side.</summary>
public static class Hosts
{
    public static OsKind Os => OperatingSystem.IsWindows() ? OsKind.Windows : OsKind.Linux;

    public static IHost Current { get; } = Os == OsKind.Windows ? new WindowsHost() : new LinuxHost();

    public static Machine Discover(OsKind os, IProbes probes) => os == OsKind.Windows ? WindowsDiscovery.Discover(probes) : LinuxDiscovery.Discover(probes);
}
