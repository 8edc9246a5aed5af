using Xunit.Abstractions;

namespace NumaIo.Tests.Rigs;

[Collection(Rig.Qemu)]
[Trait("Category", Rig.Name)]
public class QemuTuningTests(ITestOutputHelper output)
{
    [SkippableFact]
    public void The_search_finds_the_knee_where_paced_threads_meet_the_drives_throttle()
    {
        Rig.SkipUnlessAll();
        using var guest = new QemuGuest
        {
            Nodes = 1,
            Cpus = 4,
            MemoryMib = 1024,
            Drives = QemuDrive.Spread(count: 1, nodes: 1, iops: 100),
        };

        // A thread gives at most 40 IOPS, so two reach 80% of the drive's 100, and three are the fewest that fill it.
        guest.Write(
            "paced.json",
            """{ "workloads": {}, "extraArguments": "--rate_iops=40", "warmup": 2, "duration": 3, "repeats": 2 }"""
        );

        guest.Boot("numaio tune paced.json --out knee --queue-depth 1,2,4 --target 90% --json >knee.json").Expect(0);

        var search = guest.Json("knee.json")["tuning"]![0]!;
        output.WriteLine(search.ToJsonString());
        Assert.InRange((double)search["peakIops"]!, 92, 108);
        Assert.Equal(
            (3, 3, false),
            ((int)search["best"]!["threads"]!, (int)search["best"]!["cores"]!, (bool)search["peakAtEdge"]!)
        );
    }
}
