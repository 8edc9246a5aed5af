using Xunit.Abstractions;

namespace NumaIo.Tests.Rigs;

[Collection(Rig.Qemu)]
[Trait("Category", Rig.Name)]
public class QemuQualifyTests(ITestOutputHelper output)
{
    [SkippableFact]
    public void Qualify_passes_a_good_drive_fails_a_throttled_one_and_changes_no_byte_without_consent()
    {
        // With discard on, a trim would show in the image.
        static QemuDrive Drive(string serial, int iops) =>
            new(serial, 0)
            {
                SizeMib = 4,
                Iops = iops,
                Options = ["drive.discard=unmap"],
            };

        Rig.SkipUnlessAll();
        using var guest = new QemuGuest
        {
            Nodes = 1,
            Cpus = 4,
            Drives = [Drive("GOOD", 500), Drive("SLOW", 150), Drive("KEPT", 500)],
        };
        guest.Write(
            "spec.json",
            """
            { "model": "QEMU NVMe", "source": "Synthetic: set between the rig's two throttles", "tolerance": "50%", "ratings": [
              { "pattern": "random", "blockSize": "4KiB", "writePercent": 0, "totalQueueDepth": 8, "iops": 500 },
              { "pattern": "random", "blockSize": "16KiB", "writePercent": 100, "totalQueueDepth": 8, "iops": 500 } ] }
            """
        );

        var boot = guest.Boot(
            """
            head -c $((4 << 20)) < <(yes data) | dd of=/dev/by-serial/KEPT bs=1M iflag=fullblock conv=fsync status=none
            qualify() { numaio run qualify --spec spec.json --purge --warmup 0 --duration 1 --repeats 1 --out out --json "$@" >out.json || echo $?; }
            qualify --drives KEPT
            qualify --destroy-data-on GOOD,SLOW
            qualify --drives GOOD,SLOW --destroy-data-on GOOD,SLOW
            """
        );

        output.WriteLine(boot.Stderr + File.ReadAllText(guest.At("out.json")));
        Assert.Equal("2\n2\n4\n", boot.Expect(0).Stdout);
        var ratings = guest.Json("out.json")["verdicts"]!.AsArray().Where(verdict => verdict!["rated"] is not null);
        Assert.Equal(
            [.. Enumerable.Repeat("GOOD pass", 4), .. Enumerable.Repeat("SLOW fail", 4)],
            ratings.Select(verdict => $"{verdict!["drive"]} {verdict["result"]}").Order()
        );
        Assert.Equal(
            string.Concat(Enumerable.Repeat("data\n", 1 << 20))[..(4 << 20)],
            File.ReadAllText(guest.Image("KEPT"))
        );
    }
}
