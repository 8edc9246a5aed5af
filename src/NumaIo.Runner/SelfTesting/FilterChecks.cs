using NumaIo.Analysis.Doctor;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;
using NumaIo.Platform.Probing;
using NumaIo.Platform.SecondSources;

namespace NumaIo.Runner.SelfTesting;

/// <summary>NumaIo must list each filter driver that Windows' tools list. It lists more: those of the controller and the volume class.</summary>
internal static class FilterChecks
{
    private const string DisksId = "self-test-disk-filters";
    private const string VolumesId = "self-test-volume-filters";
    private const string Remedy = "The report and compare may leave out a filter driver.";

    public static Check OfDisks(Subject subject)
    {
        var cim = Cim.Filters(subject.Probes);
        return Outcomes.OfDrives(
            DisksId,
            subject.Machine.Drives.Select(drive => Judge(drive, cim)),
            "NumaIo finds the filter drivers that CIM lists for",
            Remedy
        );
    }

    public static Check OfVolumes(Subject subject)
    {
        var checks = Readings.AtOnce(
            from volume in subject.Facts.Volumes ?? []
            from point in volume.MountPoints
            where point is [_, ':', '\\']
            select (Letter: point[..2], volume.Filters),
            volume => Judge(volume.Letter, volume.Filters, Fltmc.Minifilters(subject.Probes, volume.Letter))
        );
        return checks.FirstOrDefault(check => check.Status == CheckStatus.Fail)
            ?? checks.FirstOrDefault(check => check.Status == CheckStatus.Unknown)
            ?? checks.FirstOrDefault()
            ?? Outcomes.NotTried(VolumesId, "NumaIo could read the filters of no volume with a letter");
    }

    private static DriveOutcome Judge(Drive drive, Reading<CimDisk[]> cim)
    {
        if (drive.Filters is not { } ours)
        {
            return new(drive, CheckStatus.Unknown, "NumaIo could not read its filters");
        }

        if (cim.Value?.FirstOrDefault(disk => disk.Path == drive.Path)?.Filters is not { } theirs)
        {
            return new(drive, CheckStatus.Unknown, cim.Error ?? "CIM gives no device stack");
        }

        return Missed(ours, theirs.Split('|', StringSplitOptions.RemoveEmptyEntries)) is { } missed
            ? new(drive, CheckStatus.Fail, $"CIM lists {missed}, and NumaIo does not")
            : new(drive, CheckStatus.Pass);
    }

    private static Check Judge(string letter, IReadOnlyList<string> ours, Reading<string[]> fltmc)
    {
        if (fltmc.Value is not { } theirs)
        {
            return Outcomes.NotTried(VolumesId, $"fltmc gave no list for {letter} ({fltmc.Error})");
        }

        return Missed(ours, theirs) is { } missed
            ? new(
                VolumesId,
                CheckStatus.Fail,
                $"fltmc lists {missed} on {letter}, and NumaIo does not.",
                $"{Remedy} {Outcomes.ReportIt}"
            )
            : new(VolumesId, CheckStatus.Pass, "NumaIo finds the minifilters that fltmc lists on each drive letter.");
    }

    private static string? Missed(IEnumerable<string> ours, IEnumerable<string> theirs) =>
        theirs.Except(ours, StringComparer.OrdinalIgnoreCase).ToList() is [_, ..] missed ? Display.List(missed) : null;
}
