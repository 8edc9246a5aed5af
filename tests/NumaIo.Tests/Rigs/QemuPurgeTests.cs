namespace NumaIo.Tests.Rigs;

[Collection(Rig.Qemu)]
[Trait("Category", Rig.Name)]
public class QemuPurgeTests(SharedGuest shared)
{
    private const int SizeMib = 4;

    private const string Campaign = """
        { "precondition": { "maxRounds": 5 }, "oversubscribe": true, "workloads": [ { "writePercent": 100, "threads": 1, "queueDepth": 4 } ],
          "warmup": 0, "duration": 1, "repeats": 1 }
        """;

    // It fails every load on a drive, so the campaign ends with the drive as the trim left it.
    private const string IdleFio = """
        #!/bin/bash
        case "$*" in *--filename=/dev/nvme*) exit 1 ;; esac
        exec fio "$@"
        """;

    private const string Mark = """
        chmod +x purge/idle-fio
        for serial in PURGED SPARED; do
            yes | head -c 4194304 | dd of=/dev/by-serial/$serial bs=65536 conv=fsync 2>/dev/null
        done
        nvme set-feature /dev/by-serial/PURGED -n 0xffffffff -f 6 -v 1 >/dev/null
        nvme set-feature /dev/by-serial/SPARED -n 0xffffffff -f 6 -v 0 >/dev/null
        """;

    private const string Run = "cd purge; numaio run campaign.json --purge --drives PURGED --out results --json";

    internal static QemuDrive[] Drives => [Drive("PURGED"), Drive("SPARED")];

    [SkippableFact]
    public void A_purge_needs_consent_and_trims_that_drive_and_no_other()
    {
        Rig.SkipUnlessAll();
        var guest = shared.Guest;
        guest.Write("purge/campaign.json", Campaign);
        guest.Write("purge/idle-fio", IdleFio);
        guest.Run(Mark).Expect(0);
        var marked = guest.Checksum("PURGED");
        Assert.DoesNotContain((byte)0, File.ReadAllBytes(guest.Image("PURGED")));

        guest.Run($"{Run} --destroy-data-on SPARED").Expect(2);
        Assert.Equal([marked, marked], [guest.Checksum("PURGED"), guest.Checksum("SPARED")]);

        guest.Run($"{Run} --destroy-data-on PURGED,SPARED --engine-path \"$PWD/idle-fio\" >stopped.json").Expect(1);
        Assert.Equal(new byte[SizeMib << 20], File.ReadAllBytes(guest.Image("PURGED")));
        Assert.Equal(marked, guest.Checksum("SPARED"));

        var drives = guest.Json("purge/results/boots/001.json").ToJsonString();
        Assert.Matches("\"PURGED\"((?!writeCache).)*writeCache\":\"enabled\"", drives);
        Assert.Matches("\"SPARED\"((?!writeCache).)*writeCache\":\"disabled\"", drives);
    }

    [SkippableFact]
    public void A_purged_drive_is_filled_and_written_at_random_before_its_rounds()
    {
        Rig.SkipUnlessAll();
        var guest = shared.Guest;
        guest.Write("purge/campaign.json", Campaign);

        guest.Run($"{Run.Replace("results", "whole")} --destroy-data-on PURGED >whole.json").Expect(0);

        var kinds = Directory
            .GetDirectories(guest.At("purge", "whole", "steps"))
            .Order()
            .Select(step => Path.GetFileName(step)[7..]);
        Assert.Equal(["purge", "fill", "random-fill", "round", "run"], kinds.Distinct());
        var fill = guest.Json("purge/whole.json")["preconditioning"]!["fills"]![0]!;
        Assert.True((bool)fill["purged"]!);
        Assert.InRange((long)fill["writtenBytes"]!, 3L * SizeMib << 20, long.MaxValue);
    }

    private static QemuDrive Drive(string serial) =>
        new(serial, 0) { SizeMib = SizeMib, Options = ["drive.discard=unmap"] };
}
