using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Doctor;

/// <summary>The Windows filter drivers, such as a virus scanner's, that see each I/O of a target.</summary>
public static class FilterDrivers
{
    private const string Id = "filter-drivers";

    // Windows attaches these by itself. Defender's WdFilter is not among them, as it scans.
    private static readonly HashSet<string> Standard = new(
        [
            "partmgr",
            "EhStorClass",
            "ACPI",
            "volsnap",
            "FileInfo",
            "FsDepends",
            "Wof",
            "luafv",
            "bindflt",
            "wcifs",
            "CldFlt",
            "storqosflt",
            "bfs",
            "UCPD",
        ],
        StringComparer.OrdinalIgnoreCase
    );

    /// <summary>Each different set of filters among the targets, in words. A target whose filters are unknown gives none.</summary>
    public static IEnumerable<string> Describe(Boot boot, IEnumerable<Target> targets) =>
        targets.Distinct().Select(target => Of(boot, target)).OfType<IReadOnlyList<string>>().Select(Words).Distinct();

    internal static Check Check(Machine machine, HostFacts facts)
    {
        List<(string Owner, IReadOnlyList<string> Filters)> stacks =
        [
            .. machine
                .Drives.Where(drive => drive.Filters is not null)
                .Select(drive => (drive.Serial ?? drive.Path, drive.Filters!)),
            .. (facts.Volumes ?? []).Select(volume => (volume.MountPoints[0], volume.Filters)),
        ];
        if (stacks.Count == 0)
        {
            return new(
                Id,
                CheckStatus.Unknown,
                "The filter drivers could not be read.",
                "See them with fltmc instances, as an administrator."
            );
        }

        var sets = stacks
            .GroupBy(stack => Words(stack.Filters), stack => stack.Owner)
            .Select(alike => $"{alike.Key} on {Display.Names(alike)}");
        var message = $"Filter drivers: {string.Join("; ", sets)}.";
        var added = stacks
            .SelectMany(stack => stack.Filters)
            .Where(filter => !Standard.Contains(filter))
            .Distinct()
            .ToList();
        if (added.Count > 0)
        {
            return new(
                Id,
                CheckStatus.Warning,
                $"{message} {Display.List(added)} can add to the cost of each I/O.",
                "Antivirus, encryption and backup software attach such filters. Raw drives bypass those of volumes. Keep the rest the same in runs that you compare."
            );
        }

        return facts.Volumes is not [_, ..] || machine.Drives.Any(drive => drive.Filters is null)
            ? new(
                Id,
                CheckStatus.Unknown,
                $"{message} Those of other drives or volumes could not be read.",
                "See them with fltmc instances, as an administrator."
            )
            : new(Id, CheckStatus.Pass, message);
    }

    private static IReadOnlyList<string>? Of(Boot boot, Target target)
    {
        var drives = boot.Machine.Drives;
        if (target.Kind == TargetKind.Raw)
        {
            return drives.FirstOrDefault(drive => drive.Serial == target.Serial)?.Filters;
        }

        // One disk may hold several volumes, and one may be mounted in a folder of another.
        int Depth(VolumeFilters volume) =>
            volume.MountPoints.Max(point =>
                target.Path.StartsWith(point, StringComparison.OrdinalIgnoreCase) ? point.Length : 0
            );
        return boot.Facts?.Volumes?.Where(volume => volume.Device == target.Device).MaxBy(Depth) is { } holder
            ? [.. holder.Filters.Union(drives.FirstOrDefault(drive => drive.Path == target.Device)?.Filters ?? [])]
            : null;
    }

    private static string Words(IReadOnlyList<string> filters) =>
        filters.Count == 0 ? "none" : string.Join(" + ", filters);
}
