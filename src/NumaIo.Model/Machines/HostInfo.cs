using NumaIo.Model.Text;

namespace NumaIo.Model.Machines;

public enum OsKind
{
    Windows,
    Linux,
}

public sealed record HostInfo
{
    public string? Name { get; init; }

    public required OsKind Os { get; init; }

    /// <summary>The Windows build: 17763 is Server 2019, 20348 is 2022, 26100 is 2025.</summary>
    public int? OsBuild { get; init; }

    /// <summary>The whole version: <c>10.0.20348.2700</c>, or the Linux kernel release.</summary>
    public string? OsVersion { get; init; }

    public string? CpuModel { get; init; }

    /// <summary>The size of the largest L3 domain.</summary>
    public long? L3Bytes { get; init; }

    public string? SystemVendor { get; init; }

    public string? SystemModel { get; init; }

    public string? BiosVersion { get; init; }

    /// <summary>The same for a whole boot, and different after a restart.</summary>
    public string? BootId { get; init; }

    public Shell Shell() => Os == OsKind.Windows ? Text.Shell.PowerShell : Text.Shell.Sh;
}
