using NumaIo.Model.Machines;
using NumaIo.Model.Results;

namespace NumaIo.Planning.Scheduling;

/// <summary>File targets that now lie on another device than they did in the runs that count.</summary>
public static class FileMoves
{
    public static IReadOnlyList<string> Since(CampaignRecord record, Boot now, IReadOnlyList<Target> targets)
    {
        var files = targets.Where(target => target.Kind != TargetKind.Raw).ToList();
        var scratch = record.Campaign.Targets.ScratchFiles > 0;

        // Scratch files share one folder, and their names change when the results folder moves.
        var moves = from run in record.Runs.Where(run => run.Counts).DistinctBy(run => (run.Boot, string.Join('\n', run.Point.Drives.Select(drive => drive.Target.Path))))
                    from was in run.Point.Drives.Select(drive => drive.Target).Where(target => target.Kind != TargetKind.Raw)
                    let file = files.Find(file => file.Path == was.Path) ?? (scratch ? files.LastOrDefault() : null)
                    where file is not null
                    let before = Place.Of(was, record.BootOf(run))
                    let after = Place.Of(file, now)
                    where !before.SharesDeviceWith(after)
                    select scratch ? $"the scratch files were in {before} and would now be in {after}; --scratch chooses their folder"
                        : $"{was.Path} was in {before} and is now in {after}";
        return [.. moves.Distinct()];
    }

    private sealed record Place(string Folder, string? Device, string? Serial, string? BootId)
    {
        // A machine file says nothing sure of today's boot or disk numbers.
        public static Place Of(Target file, Boot? boot)
        {
            var machine = boot is { MachineFile: null } ? boot.Machine : null;
            var serial = machine?.Drives.FirstOrDefault(drive => drive.Path == file.Device)?.Serial;
            return new(file.Path[..(file.Path.AsSpan().LastIndexOfAny('/', '\\') + 1)], file.Device, serial, machine?.Host.BootId);
        }

        // Device names can change at a restart, so only within one boot do two names prove two devices.
        public bool SharesDeviceWith(Place other) =>
            Serial is not null && other.Serial is not null ? Serial == other.Serial
            : Device is null || other.Device is null ? Folder == other.Folder
            : Device == other.Device || (Folder == other.Folder && (BootId is null || BootId != other.BootId));

        public override string ToString() => $"{Folder} on {Serial ?? Device ?? "an unknown device"}";
    }
}
