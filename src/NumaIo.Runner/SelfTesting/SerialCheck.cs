using System.Text.RegularExpressions;
using NumaIo.Analysis.Doctor;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;
using NumaIo.Platform.Probing;
using NumaIo.Platform.SecondSources;

namespace NumaIo.Runner.SelfTesting;

/// <summary>Consent to write names a drive by its serial, so the serial at each path must be the right one.</summary>
internal static class SerialCheck
{
    private const string Id = "self-test-serials";
    private const string Remedy = "Do not let NumaIo write to a drive here.";

    public static Check Run(Subject subject)
    {
        if (subject.IsWindows)
        {
            return Judge(subject.Machine, Cim.Serials(subject.Probes));
        }

        var outcomes = Readings.AtOnce(subject.Machine.Drives.Where(drive => drive.IsNvme), drive =>
            Judge(drive, LinuxDevices.Serial(subject.Probes, drive))
        );
        return Outcomes.OfDrives(Id, outcomes, "NVMe Identify gives the same serial for", Remedy);
    }

    private static Check Judge(Machine machine, Reading<CimDisk[]> cim)
    {
        if (cim.Value is not [_, ..] disks)
        {
            return Outcomes.NotTried(Id, cim.Error ?? "CIM listed no disk");
        }

        // Discovery says when it could not list the disks or learn a number.
        var listedAll =
            machine.Drives.All(drive => drive.Path.StartsWith('#'))
            && !machine.Unknowns.Any(unknown => unknown.What is "drives" or "hidden drives");
        if (
            listedAll
            && disks.Select(disk => disk.Path).Except(machine.Drives.Select(drive => drive.Path)).ToList()
                is [_, ..] missed
        )
        {
            return new(
                Id,
                CheckStatus.Fail,
                $"CIM lists {Display.Names(missed)}, which NumaIo did not find.",
                Outcomes.ReportIt
            );
        }

        var outcomes = machine.Drives.Select(drive =>
            Judge(drive, Array.FindAll(disks, disk => disk.Path == drive.Path))
        );
        return Outcomes.OfDrives(Id, outcomes, "CIM gives the same serial for", Remedy);
    }

    private static DriveOutcome Judge(Drive drive, CimDisk[] views)
    {
        if (drive.Serial is not { } ours || SerialSpelling.IsBlank(ours))
        {
            return new(drive, CheckStatus.Unknown, "NumaIo read no serial");
        }

        // Behind VMD, a RAID card or an HBA, the adapter's serial is not the drive's.
        var ownAdapter = drive is { IsNvme: true, Pcie.Address: not null };
        var theirs = views
            .Select(view => ownAdapter ? view.AdapterSerial : null)
            .Concat(views.Select(view => view.Serial))
            .OfType<string>()
            .Where(serial => !SerialSpelling.IsBlank(serial))
            .ToList();
        if (theirs.Exists(serial => SerialSpelling.Same(ours, serial)))
        {
            return new(drive, CheckStatus.Pass);
        }

        if (theirs.Find(serial => !drive.IsNvme || !SerialSpelling.IsNamespaceId(serial)) is { } other)
        {
            return new(drive, CheckStatus.Fail, $"NumaIo reads serial {ours}, and CIM {other.Trim()}");
        }

        return new(
            drive,
            CheckStatus.Unknown,
            theirs.Count == 0 ? "CIM gives no serial" : "CIM gives only an EUI-64 or NGUID, so check the label"
        );
    }

    private static DriveOutcome Judge(Drive drive, Reading<string> identify)
    {
        if (drive.Serial is not { } ours || identify.Value is not { } theirs)
        {
            return new(drive, CheckStatus.Unknown, identify.Error ?? "NumaIo read no serial");
        }

        // Discovery appends the namespace's id where a controller has several.
        return Regex.IsMatch(ours, $@"\A{Regex.Escape(theirs)}(_[0-9]+)?\z")
            ? new(drive, CheckStatus.Pass)
            : new(drive, CheckStatus.Fail, $"NumaIo reads serial {ours}, and the drive says {theirs}");
    }
}
