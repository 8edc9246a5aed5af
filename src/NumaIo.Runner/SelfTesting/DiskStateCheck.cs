using NumaIo.Analysis.Doctor;
using NumaIo.Model.Machines;
using NumaIo.Platform.Probing;
using NumaIo.Platform.SecondSources;

namespace NumaIo.Runner.SelfTesting;

/// <summary>A disk must be offline or read-only for NumaIo just when it is for Get-Disk.</summary>
internal static class DiskStateCheck
{
    private const string Id = "self-test-disk-state";

    public static Check Run(Subject subject)
    {
        var cim = Cim.States(subject.Probes);

        // A BMC's virtual media are USB disks, and can be write-protected without the attribute.
        var outcomes = subject.Machine.Drives.Where(drive => drive.Bus != "usb").Select(drive => Judge(drive, cim));
        return Outcomes.OfDrives(
            Id,
            outcomes,
            "CIM gives the same offline and read-only state for",
            "Look at Get-Disk before a campaign that writes."
        );
    }

    private static DriveOutcome Judge(Drive drive, Reading<CimDisk[]> cim)
    {
        if (drive is not { Offline: { } offline, ReadOnly: { } readOnly })
        {
            return new(drive, CheckStatus.Unknown, "NumaIo could not read its state");
        }

        var view = cim.Value?.FirstOrDefault(disk => disk.Path == drive.Path);
        if (view is not { Offline: { } cimOffline, ReadOnly: { } cimReadOnly })
        {
            return new(drive, CheckStatus.Unknown, cim.Error ?? "CIM gives no state");
        }

        var (ours, theirs) = (Words(offline, readOnly), Words(cimOffline, cimReadOnly));
        return ours == theirs
            ? new(drive, CheckStatus.Pass)
            : new(drive, CheckStatus.Fail, $"NumaIo reads {ours}, and CIM {theirs}");
    }

    private static string Words(bool offline, bool readOnly) =>
        $"{(offline ? "offline" : "online")} and {(readOnly ? "read-only" : "writable")}";
}
