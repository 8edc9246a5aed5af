using NumaIo.Tests.Preconditioning;

namespace NumaIo.Tests.Rigs;

[Collection(Rig.Qemu)]
[Trait("Category", Rig.Name)]
public class QemuSafetyTests(SharedGuest shared)
{
    private const int SizeMib = 16;

    private const string Prelude = """
        cd safety
        attempt() { local name=$1; shift; numaio run "$@" --out "$name" --json >"$name.json" && echo 0 >"$name.exit" || echo $? >"$name.exit"; }

        """;

    private const string Format = """
        cd /dev/by-serial
        echo , | sfdisk -q -X gpt "$(readlink TABLE)"
        mkfs.ext4 -qF BARE
        mkfs.ext4 -qF MOUNTED
        mkswap SWAP
        mkswap SWAPON
        """;

    private const string Attempts = """
        mount -t ext4 -o ro,noload /dev/by-serial/MOUNTED /mnt
        swapon /dev/by-serial/SWAPON
        used=TABLE,BARE,MOUNTED,SWAP,SWAPON

        attempt no-consent write.json --drives BLANK
        attempt other-serial write.json --drives BLANK --destroy-data-on OTHER
        attempt in-use write.json --drives $used --destroy-data-on $used
        attempt reading read.json --drives BLANK,$used --drive-counts 6

        chmod +x swapping-fio
        attempt moved write.json --drives BLANK --destroy-data-on BLANK,OTHER --engine-path "$PWD/swapping-fio"
        swapoff /dev/by-serial/SWAPON
        umount /mnt
        """;

    private const string KilledFill = """
        numaio run fill.json --drives FILLED --destroy-data-on FILLED --out filling >/dev/null &
        until [ -d filling/steps/000002-fill ] || ! kill -0 $!; do sleep 0.2; done
        kill -9 $!
        wait || true
        ls filling/steps >steps-at-kill
        attempt filling fill.json --drives FILLED --destroy-data-on FILLED
        """;

    // NumaIo asks for the version between its plan and its first launch.
    // The kernel gives the lower name to the drive that comes back first.
    private const string SwappingFio = """
        #!/bin/bash
        if [ "$1" = --version ]; then
            names=$(for serial in BLANK OTHER; do basename "$(readlink /dev/by-serial/$serial)"; done | sort -r)
            slots=$(for name in $names; do cat "/sys/block/$name/device/address"; done)
            for slot in $slots; do echo "$slot" >/sys/bus/pci/drivers/nvme/unbind; done
            for slot in $slots; do echo "$slot" >/sys/bus/pci/drivers/nvme/bind; done
            for name in $names; do until [ -b "/dev/$name" ]; do sleep 0.2; done; done
        fi
        exec fio "$@"
        """;

    private static readonly string[] _kept = ["BLANK", "OTHER", "TABLE", "BARE", "MOUNTED", "SWAP", "SWAPON"];

    internal static QemuDrive[] Drives =>
        [
            .. _kept.Select(serial => new QemuDrive(serial, 0) { SizeMib = SizeMib }),
            new("FILLED", 0) { SizeMib = SizeMib, Iops = 60 },
        ];

    [SkippableFact]
    public void Refused_writes_and_reads_change_no_byte()
    {
        var guest = shared.Guest;
        guest.Write("safety/write.json", Campaign(writePercent: 100, precondition: "false"));
        guest.Write("safety/read.json", Campaign(writePercent: 0, precondition: "false"));
        guest.Write("safety/swapping-fio", SwappingFio);
        var blank = guest.Checksum("TABLE");
        guest.Run(Format).Expect(0);
        var before = _kept.Select(guest.Checksum).ToList();

        guest.Run(Prelude + Attempts).Expect(0);

        // The formatting shows that what the running guest writes does reach the images.
        Assert.NotEqual(blank, guest.Checksum("TABLE"));
        Assert.Equal(before, _kept.Select(guest.Checksum));
        AssertRefused(guest, "no-consent", "BLANK .*--destroy-data-on");
        AssertRefused(guest, "other-serial", "BLANK .*--destroy-data-on");
        AssertRefused(
            guest,
            "in-use",
            "TABLE .*partitioned",
            "BARE .*signature: ext",
            "MOUNTED .*mounted: /mnt",
            "SWAP .*signature: swap",
            "SWAPON .*paging",
            "wipefs.*\"BARE\""
        );
        AssertRefused(guest, "moved", @"BLANK at /dev/nvme\d+n1: the drive there is now OTHER");
        Assert.Equal("0", ExitOf(guest, "reading"));
        var read = guest.Json("safety/reading.json")["points"]![0]!["drives"];
        Assert.Equal(6, read.Each<double>("iops").Count(iops => iops > 0));
    }

    [SkippableFact]
    public void A_killed_fill_resumes_and_touches_no_other_drive()
    {
        Rig.SkipUnlessAll();
        var guest = shared.Guest;
        guest.Write("safety/fill.json", Campaign(writePercent: 0, precondition: """{ "maxRounds": 5 }"""));
        var before = _kept.Select(guest.Checksum).ToList();

        guest.Run(Prelude + KilledFill).Expect(0);

        Assert.Equal(before, _kept.Select(guest.Checksum));
        Assert.Equal("0", ExitOf(guest, "filling"));

        // Each of the two passes is a first block and the rest, so four steps mean that the resume repeated none.
        var stepsAtKill = File.ReadLines(guest.At("safety", "steps-at-kill"));
        Assert.InRange(stepsAtKill.Count(step => step.EndsWith("-fill", StringComparison.Ordinal)), 2, 3);
        Assert.Equal(4, Directory.GetDirectories(guest.At("safety", "filling", "steps"), "*-fill").Length);
        var fill = guest.Json("safety/filling.json")["preconditioning"]!["fills"]![0]!;
        Assert.Equal(2L * SizeMib << 20, (long)fill["coveredBytes"]!);
        FillCoverage.AssertFilled(File.ReadAllBytes(guest.Image("FILLED")));
    }

    private static string Campaign(int writePercent, string precondition) =>
        $$"""
            { "precondition": {{precondition}}, "oversubscribe": true, "workloads": [ { "writePercent": {{writePercent}}, "threads": 1, "queueDepth": 4 } ],
              "warmup": 0, "duration": 1, "repeats": 1 }
            """;

    private static string ExitOf(QemuGuest guest, string attempt) =>
        File.ReadAllText(guest.At("safety", attempt + ".exit")).Trim();

    private static void AssertRefused(QemuGuest guest, string attempt, params string[] patterns)
    {
        var message = (string?)guest.Json($"safety/{attempt}.json")["error"]?["message"];
        Assert.All(patterns, pattern => Assert.Matches(pattern, message));
        Assert.Equal("2", ExitOf(guest, attempt));
    }
}
