namespace NumaIo.Tests.Rigs;

/// <summary>
/// The small guest that boots once for all tests of the QEMU lane, which receive this in their constructor. They run
/// in any order, so each keeps to drives and file names of its own.
/// </summary>
public sealed class SharedGuest : IDisposable
{
    private readonly Lazy<QemuGuest> _guest = new(Boot);

    /// <summary>Boots when first asked for.</summary>
    internal QemuGuest Guest => _guest.Value;

    public void Dispose()
    {
        if (_guest.IsValueCreated)
        {
            _guest.Value.Dispose();
        }
    }

    private static QemuGuest Boot()
    {
        var guest = new QemuGuest
        {
            Nodes = 2,
            Cpus = 4,
            MemoryMib = 1024,
            Drives = [.. QemuScalingTests.Drives, .. QemuSafetyTests.Drives, .. QemuPurgeTests.Drives],
        };
        try
        {
            guest.Start();
            return guest;
        }
        catch
        {
            guest.Dispose();
            throw;
        }
    }
}
