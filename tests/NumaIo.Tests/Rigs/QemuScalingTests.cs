using System.Text.Json;
using System.Text.Json.Nodes;
using Xunit.Abstractions;

namespace NumaIo.Tests.Rigs;

[Collection(Rig.Qemu)]
[Trait("Category", Rig.Name)]
public class QemuScalingTests(SharedGuest shared, ITestOutputHelper output)
{
    private const int Throttle = 300;

    internal static QemuDrive[] Drives => QemuDrive.Spread(count: 4, nodes: 2, Throttle);

    [SkippableFact]
    public void Four_throttled_drives_on_two_nodes_are_found_pinned_and_scale_to_the_known_answer()
    {
        var guest = shared.Guest;

        guest.Run(Prepare(guest, Drives, [1, 2, 4], seconds: 5)).Expect(0);

        AssertKnownAnswer(guest, Drives, [1, 2, 4], nodeOfEachCpu: [0, 0, 1, 1]);
    }

    [SkippableFact]
    public void Eight_throttled_drives_on_four_nodes_are_found_pinned_and_scale_to_the_known_answer()
    {
        Rig.SkipUnlessAll();
        var drives = QemuDrive.Spread(count: 8, nodes: 4, Throttle);
        using var guest = new QemuGuest
        {
            Nodes = 4,
            Cpus = 8,
            Drives = drives,
        };

        guest.Boot(Prepare(guest, drives, [1, 2, 4, 8], seconds: 8)).Expect(0);

        AssertKnownAnswer(guest, drives, [1, 2, 4, 8], nodeOfEachCpu: [0, 0, 1, 1, 2, 2, 3, 3]);
    }

    /// <summary>Writes the campaign, and returns the script that runs it.</summary>
    private static string Prepare(QemuGuest guest, QemuDrive[] drives, int[] driveCounts, int seconds)
    {
        // The queue holds 0.2 s of I/O, so the throttle stays the only limit while a busy host keeps a guest CPU waiting.
        guest.Write(
            "scaling/campaign.json",
            $$"""
            { "targets": { "serials": {{JsonSerializer.Serialize(drives.Select(drive => drive.Serial))}} },
              "driveCounts": {{JsonSerializer.Serialize(driveCounts)}},
              "workloads": [ { "name": "randread-4k", "threads": 1, "queueDepth": 64 } ],
              "warmup": 2, "duration": {{seconds}}, "repeats": 1 }
            """
        );
        return """
            cd scaling
            numaio topology --json > machine.json & topology=$!
            numaio plan campaign.json --json > plan.json
            wait $topology
            numaio run campaign.json --out results --json > results.json
            """;
    }

    private void AssertKnownAnswer(QemuGuest guest, QemuDrive[] drives, int[] driveCounts, int[] nodeOfEachCpu)
    {
        var machine = guest.Json("scaling/machine.json");
        var nodeOfCpu = Items(machine["cpus"]).ToDictionary(cpu => (int)cpu["index"]!, cpu => (int)cpu["node"]!);
        Assert.Equal(nodeOfEachCpu, nodeOfCpu.OrderBy(cpu => cpu.Key).Select(cpu => cpu.Value));
        Assert.Equal(
            guest.Drives.Select(drive => (drive.Serial, drive.Node)).Order(),
            Items(machine["drives"])
                .Where(drive => (string?)drive["bus"] == "nvme")
                .Select(drive => ((string)drive["serial"]!, (int?)drive["node"]))
                .Order()
        );

        var planned = Items(
                Items(guest.Json("scaling/plan.json")["points"])
                    .Single(point => (int)point["driveCount"]! == drives.Length)["drives"]
            )
            .ToDictionary(drive => (string)drive["serial"]!, drive => (int)Items(drive["cpus"]).Single()["index"]!);
        Assert.Equal(drives.Length, planned.Values.Distinct().Count());
        Assert.All(drives, drive =>
        {
            Assert.Equal(drive.Node, nodeOfCpu[planned[drive.Serial]]);
            Assert.Equal([planned[drive.Serial]], guest.CpusThatRanFio(drive.Serial));
        });

        var measured = Items(guest.Json("scaling/results.json")["points"])
            .Select(point => (Drives: (int)point["driveCount"]!, Iops: (double)point["iops"]!))
            .Order()
            .ToList();
        output.WriteLine(string.Join(", ", measured));
        Assert.Equal(driveCounts, measured.Select(point => point.Drives));
        Assert.All(measured, point =>
            Assert.InRange(point.Iops, point.Drives * Throttle * 0.95, point.Drives * Throttle * 1.05)
        );
        Assert.Contains(
            drives[^1].Serial,
            File.ReadAllText(guest.At("scaling", "results", "report.html")),
            StringComparison.Ordinal
        );
    }

    private static IEnumerable<JsonNode> Items(JsonNode? array) => array!.AsArray().Select(item => item!);
}
