using System.Diagnostics;
using NumaIo.Import.Readers;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Model.Results;

namespace NumaIo.Import;

/// <summary>Gives imported runs their points. Only runs of one set-up become repeats of each other.</summary>
internal sealed class ImportedPoints(KeptOptions kept)
{
    private readonly List<(Point Point, Boot? Boot, string Series)> _known = [];
    private readonly SeriesNames _names = new();

    public void Expect(WorkloadValues values) => _names.Expect(values);

    public void Remember(Point point, Boot? boot)
    {
        _known.Add((point, boot, point.Series()));
        _names.Remember(point.Workload);
    }

    public int RunsOf(Point point) => _known.Count(known => known.Point.Id == point.Id);

    public Point For(RunGroup group, Boot boot)
    {
        var values = group.Workload;
        var placement = group.Runs.Select(run => run.Placement).Distinct().ToList() is [var only]
            ? only
            : Placement.Unknown;
        var drives = Drives(
            group,
            placement == Placement.Local ? boot.Machine.NodeIds().Cast<int?>().FirstOrDefault() : null
        );
        foreach (
            var workload in Workloads(values).Where(workload => _names.IsFree(workload) && kept.Fits(workload, values))
        )
        {
            var point = new Point
            {
                NumaProfile = boot.NumaProfile,
                Workload = workload,
                Placement = placement,
                Drives = drives,
            };
            var series = point.Series();
            var others = _known.FindAll(known => known.Series == series);
            if (!others.TrueForAll(other => other.Point.Workload == workload && IsSameSetUp(other.Boot, boot)))
            {
                continue;
            }

            var key = drives[0].Target.Key;
            var solo =
                drives.Count == 1
                && others.Exists(other =>
                    other.Point is { Kind: PointKind.Sweep, Drives: [var first] } && first.Target.Key != key
                );
            point = (point with { Kind = solo ? PointKind.Solo : PointKind.Sweep }).WithId(key);
            var earlier = others.Find(other => other.Point.Id == point.Id).Point;
            if (earlier is null || Layout(earlier.Drives).SequenceEqual(Layout(drives)))
            {
                return earlier ?? point;
            }
        }

        throw new UnreachableException();
    }

    /// <summary>The drives' keys, in the order of the reports. Processes in different folders may have used the same relative path.</summary>
    public static List<string> Keys(RunGroup group)
    {
        var paths = group.Runs.SelectMany(run => run.Drives).Select(drive => drive.Path).ToList();
        return
        [
            .. paths.Select(
                (path, position) =>
                    paths.Take(position).Count(earlier => earlier == path) is > 0 and var before
                        ? $"{path} ({before + 1})"
                        : path
            ),
        ];
    }

    /// <summary>The workloads that a run could be filed under, in order of preference and without end.</summary>
    private IEnumerable<Workload> Workloads(WorkloadValues values)
    {
        var plain = values.WithoutOptions();
        var storedWithoutOptions = _known
            .Select(known => known.Point.Workload)
            .Where(workload => plain != values && workload.Known == plain);

        // Another host, engine, pinning or set of drives is another sweep, and gets a number after the workload's name.
        var name = _names.For(values);
        var numbered = Enumerable
            .Range(1, int.MaxValue)
            .Select(sweep => Workload.From(sweep == 1 ? name : $"{name}.{sweep}", values));
        return storedWithoutOptions.Distinct().Concat(numbered);
    }

    private static List<PlacedTarget> Drives(RunGroup group, int? node) =>
        [
            .. group
                .Runs.SelectMany(run => run.Drives)
                .Zip(Keys(group), (drive, key) => new PlacedTarget(
                        RawDisks.Name(drive.Path) is not null
                            ? new()
                            {
                                Kind = TargetKind.Raw,
                                Path = key,
                                Node = node,
                                Device = drive.Path,
                            }
                            : new()
                            {
                                Kind = TargetKind.File,
                                Path = key,
                                Node = node,
                                Device = Folder(drive.Path) ?? WorkingFolder(group, drive.Path),
                            },
                        drive.Cpus,
                        node is null ? Locality.Unknown : Locality.Local
                    )),
        ];

    // Files in one folder share a device. Files on one drive letter need not, since a folder can be a mount point.
    private static string? Folder(string path) =>
        path.LastIndexOfAny(['\\', '/']) is > 1 and var end && path is ['/' or '\\', ..] or [_, ':', ..]
            ? path[..end]
            : null;

    // Each of several processes may have had its own, and so may each of fio's jobs.
    private static string? WorkingFolder(RunGroup group, string path) =>
        group.Runs is [{ Source.Engine: EngineKind.Diskspd }] && !path.AsSpan().ContainsAny('\\', '/', ':')
            ? "."
            : null;

    private static IEnumerable<string> Layout(IEnumerable<PlacedTarget> drives) =>
        drives.Select(drive => $"{drive.Target.Key} {CpuId.Describe(drive.Cpus)}").Order(StringComparer.Ordinal);

    private static bool IsSameSetUp(Boot? one, Boot other) =>
        one?.Machine.Host.Name == other.Machine.Host.Name
        && one?.Engine?.Kind == other.Engine?.Kind
        && (
            one?.Engine?.Version is null
            || other.Engine?.Version is null
            || EngineVersions.MayBeSame(one.Engine, other.Engine)
        );
}
