using NumaIo.Model.Machines;
using NumaIo.Platform.Probing;
using NumaIo.Platform.Windows.Native;

namespace NumaIo.Platform.Windows;

/// <summary>Reads the build, the hardware's names and the boot. It avoids WMI, which can hang or be turned off.</summary>
internal static class HostReader
{
    private const string Bios = @"HARDWARE\DESCRIPTION\System\BIOS";

    public static HostInfo Read(Inquiry inquiry)
    {
        string? Text(string what, string key, string value) => inquiry.Note(what, inquiry.Registry(key, value, buffer => buffer.Text()));

        var version = inquiry.Note("Windows build", inquiry.Ask("version", "kernel", SystemCalls.Version, DecodeVersion));
        var revision = inquiry.Note("Windows update revision", inquiry.Registry<uint?>(@"SOFTWARE\Microsoft\Windows NT\CurrentVersion", "UBR", buffer => buffer.U32(0)));
        return new HostInfo
        {
            Name = inquiry.Note("host name", inquiry.Ask("host", "name", () => ProbeResult.Of(Environment.MachineName), buffer => buffer.Utf8Lines().FirstOrDefault())),
            Os = OsKind.Windows,
            OsBuild = version?.Build,
            OsVersion = version is null || revision is null ? version?.ToString() : $"{version}.{revision}",
            CpuModel = Text("CPU model", @"HARDWARE\DESCRIPTION\System\CentralProcessor\0", "ProcessorNameString"),
            SystemVendor = Text("system vendor", Bios, "SystemManufacturer"),
            SystemModel = Text("system model", Bios, "SystemProductName"),
            BiosVersion = Text("BIOS version", Bios, "BIOSVersion"),
            BootId = inquiry.Note("boot id", inquiry.Ask("boot", "time-of-day", SystemCalls.TimeOfDay, DecodeBootId)),
        };
    }

    private static Version DecodeVersion(RawBuffer buffer) => (buffer.I32(4), buffer.I32(8), buffer.I32(12)) is ( >= 0 and var major, >= 0 and var minor, > 0 and var build)
        ? new(major, minor, build)
        : throw new InvalidDataException("the answer is no version");

    // Setting the clock moves BootTime and BootTimeBias alike, so their difference holds for the whole boot.
    private static string DecodeBootId(RawBuffer timeOfDay) => $"{timeOfDay.I64(0) - timeOfDay.I64(32):x16}";
}
