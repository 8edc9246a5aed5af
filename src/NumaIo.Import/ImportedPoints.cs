using System.Text.RegularExpressions;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Import;

/// <summary>Gives imported runs their points, with ids in the planner's form. Only runs of one set-up become repeats of each other.</summary>
internal sealed partial class ImportedPoints
{
    private const string Untold = "unknown";

    private readonly List<(Point Point, Boot? Boot)> _known = [];

    public void Remember(Point point, Boot? boot) => _known.Add((point, boot));

    public int RunsOf(Point point) => _known.Count(known => known.Point.Id == point.Id);

    public Point For(RunGroup group, Boot boot)
    {
        var values = group.Workload;
        var placement = group.Runs.Select(run => run.Placement).Distinct().ToList() is [var only] ? only : Placement.Unknown;
        var drives = Drives(group, placement == Placement.Local ? boot.Machine.NodeIds().Cast<int?>().FirstOrDefault() : null);
        var shape = $"{values.Pattern?.Word() ?? Untold}-{(values.BlockSize is { } size ? Display.Size(size) : Untold)}"
            + $"-w{Number(values.WritePercent)}-t{Number(values.Threads)}-q{Number(values.QueueDepth)}";

        // Another host, engine, pinning or set of drives is another sweep, and gets a number after the workload's name.
        for (var sweep = 1; ; sweep++)
        {
            var workload = Workload.From(Name(values) + (sweep == 1 ? "" : $".{sweep}"), values);
            var line = $"{boot.NumaProfile ?? "any"}/{workload.Name}/{shape}/{placement.Word()}/";
            var others = _known.FindAll(known => known.Point.Id.StartsWith(line, StringComparison.Ordinal));
            if (!others.TrueForAll(other => other.Point.Workload == workload && IsSameSetUp(other.Boot, boot)))
            {
                continue;
            }

            var first = others.Find(other => other.Point.Id == $"{line}x{drives.Count}").Point;
            var solo = drives.Count == 1 && first is not null && first.Drives[0].Target.Key != drives[0].Target.Key;
            var id = line + (solo ? $"solo/{drives[0].Target.Key}" : $"x{drives.Count}");
            var earlier = others.Find(other => other.Point.Id == id).Point;
            if (earlier is null || Layout(earlier.Drives).SequenceEqual(Layout(drives)))
            {
                return earlier ?? new() { Id = id, NumaProfile = boot.NumaProfile, Workload = workload, Placement = placement, Kind = solo ? PointKind.Solo : PointKind.Sweep, Drives = drives };
            }
        }
    }

    /// <summary>The drives' keys, in the order of the reports. Processes in different folders may have used the same relative path.</summary>
    public static List<string> Keys(RunGroup group)
    {
        var paths = group.Runs.SelectMany(run => run.Drives).Select(drive => drive.Path).ToList();
        return [.. paths.Select((path, position) => paths.Take(position).Count(earlier => earlier == path) is > 0 and var before ? $"{path} ({before + 1})" : path)];
    }

    /// <summary>One spelling for each disk. Null for a file.</summary>
    public static string? RawDisk(string path) => !RawDevice().IsMatch(path) ? null
        : path[0] == '/' ? path
        : path.ToUpperInvariant().Replace(@"\\.\PHYSICALDRIVE", "#", StringComparison.Ordinal);

    private static List<PlacedTarget> Drives(RunGroup group, int? node) =>
    [
        .. group.Runs.SelectMany(run => run.Drives).Zip(Keys(group), (drive, key) => new PlacedTarget(
            RawDevice().IsMatch(drive.Path)
                ? new() { Kind = TargetKind.Raw, Path = key, Node = node, Device = drive.Path }
                : new() { Kind = TargetKind.File, Path = key, Node = node, Device = Folder(drive.Path) ?? WorkingFolder(group, drive.Path) },
            drive.Cpus,
            node is null ? Locality.Unknown : Locality.Local)),
    ];

    // Files in one folder share a device. Files on one drive letter need not, since a folder can be a mount point.
    private static string? Folder(string path) => path.LastIndexOfAny(['\\', '/']) is > 1 and var end && path is ['/' or '\\', ..] or [_, ':', ..] ? path[..end] : null;

    // Each of several processes may have had its own, and so may each of fio's jobs.
    private static string? WorkingFolder(RunGroup group, string path) =>
        group.Runs is [{ Source.Engine: EngineKind.Diskspd }] && !path.AsSpan().ContainsAny('\\', '/', ':') ? "." : null;

    private static IEnumerable<string> Layout(IEnumerable<PlacedTarget> drives) =>
        drives.Select(drive => $"{drive.Target.Key} {CpuId.Describe(drive.Cpus)}").Order(StringComparer.Ordinal);

    private static bool IsSameSetUp(Boot? one, Boot other) => one?.Machine.Host.Name == other.Machine.Host.Name && one?.Engine?.Kind == other.Engine?.Kind
        && (one?.Engine?.Version is null || other.Engine?.Version is null || EngineVersions.MayBeSame(one.Engine, other.Engine));

    private static string Number(int? value) => value is null ? "-" + Untold : $"{value}";

    // The names that a campaign gives to workloads without one.
    private static string Name(WorkloadValues values)
    {
        var pattern = values.Pattern switch { AccessPattern.Random => "rand", AccessPattern.Sequential => "seq", _ => "" };
        var direction = values.WritePercent switch { null => "io", 0 => "read", 100 => "write", _ => "rw" };
        string?[] parts =
        [
            pattern + direction,
            values.BlockSize is { } size ? Display.Size(size).Replace("iB", "", StringComparison.Ordinal).ToLowerInvariant() : null,
            values.WritePercent is > 0 and < 100 ? $"w{values.WritePercent}" : null,
            values.Variant is null ? null : NotInNames().Replace(values.Variant, "-"),
        ];
        return string.Join('-', parts.OfType<string>());
    }

    [GeneratedRegex(@"\A(#\d+\z|[A-Za-z]:\z|\\\\\.\\|/dev/(?!shm/))")]
    private static partial Regex RawDevice();

    [GeneratedRegex("[^A-Za-z0-9_]+")]
    private static partial Regex NotInNames();
}
