using NumaIo.Model.Machines;
using NumaIo.Planning.Scheduling;

namespace NumaIo.Tests.Scheduling;

public class SetupChangesTests
{
    private static readonly Machine Before = Synthetic.Machine();

    public static TheoryData<Machine, string> Changed => new()
    {
        { WithFirstDrive(drive => drive with { Firmware = "2.0" }), "the firmware of S1 was 1.0 and is now 2.0" },
        { WithFirstDrive(drive => drive with { Driver = "nvmedisk" }), "the driver of S1 was unknown and is now nvmedisk" },
        { WithFirstDrive(drive => drive with { Node = 3 }), "the node of S1 was 0 and is now 3" },
        { Before with { Host = Before.Host with { OsBuild = 26100 } }, "the OS build was windows 20348 and is now windows 26100" },
        { Before with { Host = Before.Host with { Name = "other" } }, "the machine's name was synthetic and is now other" },
        { Before with { Cpus = [.. Before.Cpus, .. Before.Cpus.Select(cpu => cpu with { Group = 1 })] }, "SMT was off and is now on" },
        { Synthetic.Machine(nodes: 2), "the number of nodes was 4 and is now 2" },
    };

    [Theory]
    [MemberData(nameof(Changed))]
    public void A_change_under_the_campaign_is_named(Machine now, string expected) => Assert.Contains(expected, Since(now));

    [Fact]
    public void New_disk_numbers_and_drives_outside_the_campaign_are_no_change() => Assert.Empty(Since(Before with
    {
        Drives = [.. Before.Drives.Reverse().Select((drive, position) => drive with { Path = $"#{position}", Firmware = drive.Serial == "S8" ? "9" : drive.Firmware })],
    }));

    private static Machine WithFirstDrive(Func<Drive, Drive> change) => Before with { Drives = [change(Before.Drives[0]), .. Before.Drives.Skip(1)] };

    private static IReadOnlyList<string> Since(Machine now)
    {
        var record = Synthetic.Record(Before, Synthetic.Run(Before, Synthetic.Point(Before, 1), _ => 1000));
        return SetupChanges.Since(record with { Manifest = record.Manifest with { DriveOrder = ["S1", "S2"] } }, record.Boots[0] with { Machine = now }, workRemains: true);
    }
}
