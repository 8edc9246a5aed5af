using System.Text.Json.Nodes;
using Xunit.Abstractions;

namespace NumaIo.Tests.Rigs;

[Collection(Rig.Qemu)]
[Trait("Category", Rig.Name)]
public class QemuTraceTests(ITestOutputHelper output)
{
    // A drive that dm-crypt holds is no raw target, so each drive gets a file.
    private const string Script = """
        cd /dev/by-serial
        dmsetup create --noudevsync secret --table "0 $(blockdev --getsz CRYPT) crypt aes-xts-plain64 $(printf %032d 1 2) 0 $(readlink CRYPT) 0"
        dmsetup mknodes
        echo bfq > /sys/block/$(basename $(readlink BFQ))/queue/scheduler
        ln -sf /dev/mapper/secret CRYPT
        for name in PLAIN1 PLAIN2 BFQ CRYPT; do
            mkfs.ext4 -q -O ^has_journal -E lazy_itable_init=0 $name
            mkdir /mnt/$name
            mount $name /mnt/$name
            dd if=/dev/zero of=/mnt/$name/data bs=1M count=4 conv=fsync
        done
        cd /share
        numaio run campaign.json --out out --trace --json > out.json
        """;

    private static readonly string[] Serials = ["PLAIN1", "PLAIN2", "BFQ", "CRYPT"];

    [SkippableFact]
    public void Real_perf_finds_dm_crypt_and_bfq_on_their_drives_and_no_hotspot_on_plain_ones()
    {
        Rig.SkipUnlessAll();
        using var guest = new QemuGuest
        {
            Nodes = 1,
            Cpus = 1,
            MemoryMib = 1024,
            CountsInstructions = true,
            Drives = [.. Serials.Select(serial => new QemuDrive(serial, 0) { SizeMib = 16 })],
        };
        guest.Write(
            "campaign.json",
            """
            { "targets": { "files": ["/mnt/PLAIN1/data", "/mnt/PLAIN2/data", "/mnt/BFQ/data", "/mnt/CRYPT/data"] }, "driveCounts": 1, "solo": true,
              "oversubscribe": true, "workloads": { "threads": 1, "queueDepth": 16 }, "warmup": 1, "duration": 3, "repeats": 1 }
            """
        );

        guest.Boot(Script, timeoutSeconds: 1800).Expect(0);

        var results = guest.Json("out.json");
        JsonNode Point(string serial) =>
            results["points"]!.AsArray().Last(point => point!["drives"]![0]!["path"].Text() == $"/mnt/{serial}/data")!;
        double Share(string serial, string module)
        {
            var time = Point(serial)["kernelTime"]!
                .AsArray()
                .ToDictionary(row => row!["module"].Text(), row => (double)row!["microsecondsPerIo"]!);
            output.WriteLine($"{serial}: {time.GetValueOrDefault(module):0} of {time.Values.Sum():0} us in {module}");
            return time.GetValueOrDefault(module) / time.Values.Sum();
        }

        var hotspots = results["findings"]!
            .AsArray()
            .Where(finding => finding!["id"].Text() == "kernel-hotspot")
            .ToList();
        Assert.InRange(Share("CRYPT", "dm_crypt"), 0.5, 1);
        Assert.InRange(Share("BFQ", "bfq"), 0.05, 1);
        Assert.All(Serials[..2], plain => Assert.Equal(0, Share(plain, "bfq") + Share(plain, "dm_crypt")));
        Assert.Equal(
            ["/mnt/CRYPT/data"],
            hotspots.Single(finding => finding!["module"].Text() == "dm_crypt")!["drives"]!
                .AsArray()
                .Select(drive => drive.Text())
        );
        Assert.DoesNotContain(hotspots, finding =>
            finding!["drives"]!.ToJsonString().Contains("PLAIN", StringComparison.Ordinal)
        );
        Assert.DoesNotContain("trace-incomplete", results["findings"].Each<string>("id"));
    }
}
