using Xunit.Abstractions;

namespace NumaIo.Tests.Rigs;

[Collection(Rig.Qemu)]
[Trait("Category", Rig.Name)]
public class QemuInvestigationTests(ITestOutputHelper output)
{
    [SkippableFact]
    public void Real_fio_finds_the_two_drives_behind_a_hidden_throttle_a_slow_drive_and_nothing_on_healthy_ones()
    {
        Rig.SkipUnlessAll();
        using var guest = new QemuGuest
        {
            Nodes = 2,
            Cpus = 4,
            Drives =
            [
                .. QemuDrive.Spread(count: 4, nodes: 2, iops: 100),
                new("SLOW", 1) { Iops = 50 },
                new("PAIR0", 0) { Iops = 100, ThrottleGroup = "pair" },
                new("PAIR1", 1) { Iops = 100, ThrottleGroup = "pair" },
            ],
        };

        // Each folder is empty, so the short sweep comes first. The pair lies on two nodes and two ports.
        guest
            .Boot(
                """
                short="--threads 1 --queue-depth 16 --drive-counts 1,4 --warmup 1s --duration 3s --repeats 1 --json"
                numaio investigate shared --drives SN0,PAIR0,SN2,PAIR1 $short > shared.out
                numaio investigate slow --drives SN0,SN1,SN2,SLOW $short > slow.out
                numaio investigate healthy --drives SN0,SN1,SN2,SN3 $short > healthy.out
                """,
                timeoutSeconds: 2400
            )
            .Expect(0);

        string[] Confirmed(string name)
        {
            var results = guest.Json(name + ".out");
            output.WriteLine($"{results["summary"]}\n{results["investigation"]!.ToJsonString()}");
            return
            [
                .. results["findings"]!
                    .AsArray()
                    .Where(finding => (string?)finding!["status"] == "confirmed")
                    .Select(finding =>
                        $"{finding!["id"]} {string.Join(',', finding["drives"]!.AsArray().Select(JsonNodes.Text).Order())}"
                    ),
            ];
        }

        var (shared, slow, healthy) = (Confirmed("shared"), Confirmed("slow"), Confirmed("healthy"));
        Assert.Equal(["shared-bottleneck PAIR0,PAIR1"], shared);
        Assert.Equal(["slow-drive SLOW"], slow);
        Assert.Empty(healthy);
        Assert.Contains("ruled out too little depth", guest.Json("healthy.out")["summary"].Text());
    }
}
