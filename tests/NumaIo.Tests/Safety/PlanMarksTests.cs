using NumaIo.Model.Machines;
using NumaIo.Model.Text;
using NumaIo.Tests.Snapshots;

namespace NumaIo.Tests.Safety;

public class PlanMarksTests
{
    [Fact]
    public void A_plan_needs_no_consent_and_marks_the_points_and_drives_that_lose_data()
    {
        using var folder = new TempFolder();
        var campaign = folder.Write(
            "c.json",
            """{ "driveCounts": [2], "workloads": [ { "writePercent": [0, 100] } ] }"""
        );

        var plan = Programs.Cli("plan", campaign, "--machine", "epyc-7702p-nps4", "--json").Expect(0).Json;
        var text = Programs.Cli("plan", campaign, "--machine", "epyc-7702p-nps4").Expect(0).Stdout;

        var serials = plan["points"]![1]!["drives"]!.AsArray().Select(drive => (string)drive!["serial"]!).ToList();
        Assert.Equal(serials, plan["destroys"]!.AsArray().Select(serial => (string)serial!));
        Assert.Equal([0, 2], plan["points"]!.AsArray().Select(point => point!["destroys"]!.AsArray().Count));
        Assert.Equal(2, text.Split('\n').Count(line => line.Contains("DESTROYS", StringComparison.Ordinal)));
        Assert.All(serials, serial => Assert.Contains($"destroys: all data on {serial}", text));
    }

    [Theory]
    [InlineData(OsKind.Windows, "boot: Windows runs from it")]
    [InlineData(OsKind.Windows, "partitioned: GPT")]
    [InlineData(OsKind.Windows, null)]
    [InlineData(OsKind.Linux, "system: /")]
    [InlineData(OsKind.Linux, "mounted: /data")]
    [InlineData(OsKind.Linux, null)]
    public void A_plan_holds_no_command_that_would_destroy_a_refused_disk(OsKind os, string? use)
    {
        using var folder = new TempFolder();
        var machine = Synthetic.Machine(cores: 8, nodes: 1, drives: 2);
        var refused = machine.Drives[1] with
        {
            Path = os == OsKind.Windows ? "#77" : "/dev/nvme77n1",
            InUse = use is null ? [] : [use],
            ReadOnly = use is null,
        };
        machine = machine with
        {
            Host = machine.Host with { Os = os },
            Drives = [machine.Drives[0] with { Path = os == OsKind.Windows ? "#1" : "/dev/nvme1n1" }, refused],
        };
        string[] arguments =
        [
            "plan",
            folder.Write(
                "c.json",
                """{ "driveCounts": [1, 2], "workloads": [ { "threads": 1, "writePercent": 100 } ] }"""
            ),
            "--machine",
            folder.Write("m.json", JsonFormat.Write(machine)),
            "--drives",
            "S1,S2",
            "--destroy-data-on",
            "S1,S2",
        ];

        var json = CommandLine.Run([.. arguments, "--json"]).Expect(0);
        var text = CommandLine.Run(arguments).Expect(0).Stdout;

        var points = json.Json["points"]!.AsArray();
        Assert.Equal(
            [(1, ""), (0, "S2")],
            points.Select(point =>
                (
                    point!["commands"]!.AsArray().Count,
                    string.Concat(point["refused"]!.AsArray().Select(key => (string?)key))
                )
            )
        );
        Assert.All(text.Split('\n').Where(line => line.Contains(refused.Path, StringComparison.Ordinal)), line =>
            Assert.Matches("REFUSED|is refused|--setrw", line)
        );
        Assert.DoesNotMatch("Clear-Disk|wipefs", text + json.Stdout);
    }
}
