using NumaIo.Model;
using NumaIo.Model.Numa;
using NumaIo.Platform.Facts;
using NumaIo.Runner.Bios;
using NumaIo.Runner.Detaching;

namespace NumaIo.Tests.Bios;

public class RestartSafetyTests
{
    [Theory]
    [InlineData(BiosVendor.Dell, "7XK2M93", "CNFCP0012", "7XK2M94", true)]
    [InlineData(BiosVendor.Dell, "7XK2M93", "CNFCP0012", "7xk2m93 ", false)]
    [InlineData(BiosVendor.Dell, "7XK2M93", "CNFCP0012", null, false)]
    [InlineData(BiosVendor.Supermicro, "S411795X", "S411796X", null, true)]
    [InlineData(BiosVendor.Supermicro, "S411795X", "0123456789", "AS-2125", false)]
    [InlineData(BiosVendor.Supermicro, "To be filled by O.E.M.", "S411796X", null, false)]
    [InlineData(BiosVendor.Supermicro, null, "S411796X", null, false)]
    public void Only_two_real_serials_that_differ_refuse_a_bmc(BiosVendor vendor, string? own, string serial, string? sku, bool refused)
    {
        var bios = new BiosState(vendor, new Dictionary<string, string>()) { SerialNumber = serial, Sku = sku };

        Assert.Equal(refused ? "bmc-mismatch" : null, ((NumaIoException?)Record.Exception(() => OwnServer.ThrowIfOther(bios, own)))?.Id);
    }

    [Fact]
    public void The_serial_is_read_from_the_system_structure_and_a_cut_table_has_none()
    {
        byte[] table = [0, 3, 3, 0, 0, 0, 0, 0, 0, 4, 0, 0, .. "BIOS\0\0"u8, 1, 8, 1, 0, 1, 2, 0, 3, .. "Maker\0Model\07XK2M93\0\0"u8];

        Assert.Equal("7XK2M93", SystemSerial.FromSmbios(table));
        Assert.All(Enumerable.Range(0, table.Length), length => Assert.Null(SystemSerial.FromSmbios(table.AsSpan(0, length))));
    }

    [Fact]
    public void Every_path_that_a_restart_loses_is_named()
    {
        string[] paths = ["/tmp/results", "/tmpfiles/results", "/run/fio", @"Z:\numaio.exe", @"D:\results"];

        var refusal = Assert.Throws<NumaIoException>(() =>
            TaskPaths.ThrowIfLostAtRestart(paths, path => new() { InMemory = path == "/run/fio", NeedsLogon = path[0] == 'Z' }));

        Assert.Equal(["/tmp/results", "/run/fio", @"Z:\numaio.exe"], paths.Where(path => refusal.Message.Contains(path, StringComparison.Ordinal)));
    }
}
