using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;

namespace NumaIo.Planning.Points;

/// <summary>Finds a campaign's targets on a machine, in sweep order.</summary>
internal sealed class TargetChooser(Machine machine, NodeMap map, PlanNotes notes)
{
    private static readonly StringComparer Serials = StringComparer.OrdinalIgnoreCase;

    private bool byPath;

    private ILookup<string, Drive> bySerial = machine
        .Drives.Where(drive => !string.IsNullOrWhiteSpace(drive.Serial))
        .ToLookup(drive => drive.Serial!.Trim(), Serials);

    private StringComparer Paths =>
        machine.Host.Os == OsKind.Windows ? StringComparer.OrdinalIgnoreCase : StringComparer.Ordinal;

    public List<ChosenTarget> Choose(Campaign campaign, PlanContext context)
    {
        var choice = campaign.Targets;
        if (context.Files.Count > 0 || choice.Files.Count > 0 || choice.ScratchFiles > 0)
        {
            var files = Files(context.Files);
            return context.FixedOrder is null
                ? DriveOrdering.Arrange(files, campaign.DriveOrder, map)
                : FilesInOrder(files, context.FixedOrder);
        }

        if (context.FixedOrder is { } order)
        {
            var others = machine.Drives.Where(drive =>
                choice.Serials.Count == 0 && !order.Contains(drive.Serial?.Trim(), Serials)
            );
            notes.LeftOut.AddRange(
                others.Select(drive => new LeftOutDrive(
                    drive.Serial,
                    drive.Path,
                    WhyNot(drive, choice) ?? "it was not there, or not free, when the campaign began"
                ))
            );
            return Named(order, serial =>
                $"Drive {serial} was here when the campaign began and is missing now. "
                + "Put it back, or start again in a new results folder."
            );
        }

        var nvme = machine.Drives.Where(drive => drive.IsNvme).ToList();
        if (context.IsOnPaper && nvme.Count > 0 && nvme.TrueForAll(drive => string.IsNullOrWhiteSpace(drive.Serial)))
        {
            byPath = true;
            bySerial = machine.Drives.ToLookup(drive => drive.Serial?.Trim() ?? drive.Path, Serials);
            notes.Warnings.Add(
                "The machine file gives no serial numbers, so drives are planned by path. A run needs the serials: start it on the server itself, without --machine."
            );
        }

        return DriveOrdering.Arrange(
            choice.Serials.Count > 0 ? Named(choice.Serials, Missing) : EveryFreeDrive(choice),
            campaign.DriveOrder,
            map
        );
    }

    private List<ChosenTarget> EveryFreeDrive(TargetChoice choice)
    {
        var drives = machine.Drives.ToLookup(drive => WhyNot(drive, choice) is null);
        notes.LeftOut.AddRange(
            drives[false].Select(drive => new LeftOutDrive(drive.Serial, drive.Path, WhyNot(drive, choice)!))
        );
        if (!drives[true].Any())
        {
            var why =
                notes.LeftOut.Count == 0
                    ? ""
                    : $" Left out: {Display.List(notes.LeftOut.Select(drive => $"{drive.Serial ?? drive.Path} ({drive.Reason})"))}.";
            var kind = choice.Model is null ? "" : " of that model";
            notes.Problems.Add(
                $"The machine has no free NVMe drive{kind}.{why} Name drives to read with --drives SERIAL,... or give the campaign file targets."
            );
        }

        return [.. DriveOrdering.ByPosition(drives[true].Select(Raw), map)];
    }

    private string? WhyNot(Drive drive, TargetChoice choice) =>
        drive switch
        {
            { InUse.Count: > 0 } => $"in use: {string.Join("; ", drive.InUse)}",
            { IsNvme: false } => $"not NVMe: its bus is {drive.Bus ?? "unknown"}",
            _ when choice.Model is { } text
                    && drive.Model?.Contains(text, StringComparison.OrdinalIgnoreCase) != true =>
                $"its model, {drive.Model ?? "unknown"}, does not contain {text}",
            { CapacityBytes: <= 0 } => "it has no capacity",
            _ when byPath => null,
            _ when string.IsNullOrWhiteSpace(drive.Serial) => "it has no serial number to find it by after a restart",
            _ when bySerial[drive.Serial.Trim()].Count() > 1 =>
                "another disk has the same serial number, as namespaces of one drive do",
            _ => null,
        };

    private List<ChosenTarget> Named(IEnumerable<string> serials, Func<string, string> missing)
    {
        List<Drive> found = [];
        foreach (var mentions in serials.GroupBy(serial => serial.Trim(), Serials))
        {
            var disks = bySerial[mentions.Key].ToList();
            if (mentions.Count() > 1)
            {
                notes.Problems.Add($"Serial {mentions.Key} is listed more than once. List each drive once.");
            }

            if (disks.Count == 1)
            {
                found.Add(disks[0]);
                continue;
            }

            notes.Problems.Add(
                disks.Count == 0
                    ? missing(mentions.Key)
                    : $"Serial {mentions.Key} belongs to {disks.Count} disks ({Display.List(disks.Select(disk => disk.Path))}), "
                        + "which cannot be told apart after a restart. They may be namespaces of one drive, or two paths to it. "
                        + "Detach all but one, or use a file on the drive as the target."
            );
        }

        if (found.FindAll(drive => drive.InUse.Count > 0) is { Count: > 0 } busy)
        {
            notes.Warnings.Add(
                $"In use: {Display.List(busy.Select(drive => $"{drive.Serial} ({string.Join("; ", drive.InUse)})"))}. "
                    + "Reading such a drive is safe, but its other work will affect the figures."
            );
        }

        return [.. found.Select(Raw)];
    }

    private string Missing(string serial) =>
        $"No drive has serial {serial}. "
        + (
            Suggestions.NearestLabel(serial, bySerial.Select(disks => disks.Key)) is { } nearest
                ? $"Did you mean {nearest}? "
                : ""
        )
        + "Run numaio topology to list the serials.";

    private List<ChosenTarget> Files(IReadOnlyList<Target> files)
    {
        if (files.Count == 0)
        {
            notes.Problems.Add("None of the campaign's target files can be used. Check their paths.");
        }

        notes.Problems.AddRange(
            files
                .GroupBy(file => file.Key, Paths)
                .Where(same => same.Count() > 1)
                .Select(same => $"File {same.Key} is listed more than once. List each file once.")
        );
        return [.. files.DistinctBy(file => file.Key, Paths).Select(file => new ChosenTarget(file, null))];
    }

    private List<ChosenTarget> FilesInOrder(List<ChosenTarget> files, IReadOnlyList<string> order)
    {
        var byKey = files.ToDictionary(file => file.Target.Key, Paths);
        notes.Problems.AddRange(
            order
                .Where(path => !byKey.ContainsKey(path))
                .Select(path =>
                    $"File {path} was a target when the campaign began and is not now. Use the same files, or start again in a new results folder."
                )
        );
        notes.LeftOut.AddRange(
            byKey
                .Keys.Except(order, Paths)
                .Select(path => new LeftOutDrive(null, path, "it was not a target when the campaign began"))
        );
        return [.. order.Distinct(Paths).Where(byKey.ContainsKey).Select(path => byKey[path])];
    }

    private static ChosenTarget Raw(Drive drive) =>
        new(
            new()
            {
                Kind = TargetKind.Raw,
                Serial = drive.Serial,
                Path = drive.Path,
                Model = drive.Model,
                Node = drive.Node,
                SizeBytes = drive.CapacityBytes,
            },
            drive
        );
}
