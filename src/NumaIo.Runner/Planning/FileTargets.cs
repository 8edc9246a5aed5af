using System.Numerics;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;
using NumaIo.Platform;
using NumaIo.Runner.Requests;
using NumaIo.Runner.Safety;
using NumaIo.Store;

namespace NumaIo.Runner.Planning;

/// <summary>A campaign's file targets, and what would make measuring them false or impossible.</summary>
internal sealed record FileTargets(IReadOnlyList<Target> Targets, IReadOnlyList<string> Problems)
{
    private const long DefaultSize = 1L << 30;

    /// <summary>For a machine that is not this one: a file with a size is taken to be missing, so created.</summary>
    public static FileTargets Assumed(RunRequest request, Machine machine)
    {
        var choice = request.Campaign.Targets;
        var separator = machine.Host.Os == OsKind.Windows ? '\\' : '/';
        var scratch = Enumerable
            .Range(1, choice.ScratchFiles)
            .Select(number => $"{request.ScratchFolder ?? "."}{separator}{ScratchName(request, number)}");
        var kind = choice.ScratchFiles > 0 || choice.SizeBytes is not null ? TargetKind.Scratch : TargetKind.File;
        var size = kind == TargetKind.Scratch ? choice.SizeBytes ?? DefaultSize : (long?)null;
        return new(
            [
                .. choice
                    .Files.Concat(scratch)
                    .Select(path => new Target
                    {
                        Kind = kind,
                        Path = path,
                        SizeBytes = size,
                    }),
            ],
            []
        );
    }

    public static FileTargets Found(RunRequest request, Machine machine, IHost host)
    {
        var choice = request.Campaign.Targets;
        var folder = choice.ScratchFiles > 0 ? ScratchFolder(request, host) : "";
        var paths = choice.Files.Concat(
            Enumerable
                .Range(1, choice.ScratchFiles)
                .Select(number => Path.Combine(folder, ScratchName(request, number)))
        );
        var ledger = request.Folder.ReadScratch();
        var problems = new List<string>();
        var found = new List<(Target Target, FileFacts Facts)>();
        foreach (var path in paths.Select(path => Path.GetFullPath(path)))
        {
            var facts = host.DescribeFile(path);
            var theirs = Path.Exists(path) && !ScratchFiles.IsOurs(ledger, path);
            var drive = machine.Drives.FirstOrDefault(drive => drive.Path == facts.Device);
            var target = new Target
            {
                Kind = theirs ? TargetKind.File : TargetKind.Scratch,
                Path = path,
                Model = drive?.Model,
                Node = drive?.Node ?? (machine.NodeIds() is [var only] ? only : null),
                SizeBytes =
                    !theirs ? choice.SizeBytes ?? DefaultSize
                    : facts.NotARegularFile ? null
                    : LengthOf(path),
                Device = facts.Device,
            };
            problems.AddRange(ProblemsOf(target, facts, request));
            found.Add((target, facts));
        }

        problems.AddRange(
            found
                .GroupBy(file => file.Target.Path, OsConventions.PathComparer)
                .Where(same => same.Count() > 1)
                .Select(same => $"{same.Key} is listed twice. List each file once.")
        );
        problems.AddRange(LackOfSpace(found, ledger));
        return new([.. found.Select(file => file.Target)], problems);
    }

    private static IEnumerable<string> ProblemsOf(Target target, FileFacts facts, RunRequest request)
    {
        var elsewhere =
            request.Campaign.Targets.ScratchFiles > 0
                ? "Name a folder on a drive with --scratch."
                : "Put it on a drive.";
        if (facts.NotARegularFile)
        {
            yield return $"{target.Path} is not an ordinary file. Name a file, or name a whole drive by its serial.";
        }
        else if (facts.InMemory)
        {
            yield return $"{target.Path} is on {facts.FileSystem ?? "a RAM disk"}, so it would measure memory and not a drive. {elsewhere}";
        }
        else if (facts.CompressedOrEncrypted)
        {
            yield return $"{target.Path} is compressed or encrypted by NTFS, or its folder is, so Windows would serve it from the cache. Use a folder that is neither.";
        }
        else if (target.Kind == TargetKind.File && facts.Sparse)
        {
            yield return $"{target.Path} is sparse or was never written, so reading it would not touch the drive. Name a new file with a size, and NumaIo fills it.";
        }
        else if (target.Kind == TargetKind.Scratch && request.Campaign.Targets.Files.Count > 0)
        {
            if (request.Campaign.Targets.SizeBytes is null)
            {
                yield return $"{target.Path} does not exist. Check the path, or give \"targets\" a \"size\" such as \"8GiB\" and NumaIo creates the file.";
            }
            else if (
                Path.GetDirectoryName(target.Path) is var parent
                && !Directory.Exists(parent)
                && parent != request.Folder.Root
            )
            {
                yield return $"The folder of {target.Path} does not exist. Check the path, or create the folder.";
            }
        }
        else if (
            request.ScratchFolder is { } folder
            && request.Campaign.Targets.ScratchFiles > 0
            && !Directory.Exists(folder)
        )
        {
            yield return $"--scratch: the folder {folder} does not exist. Check the path, or create the folder.";
        }
    }

    private static IEnumerable<string> LackOfSpace(
        List<(Target Target, FileFacts Facts)> found,
        ScratchLedger ledger
    ) =>
        from file in found
        where file.Target.Kind == TargetKind.Scratch && !File.Exists(file.Target.Path)
        group file by file.Facts.Device ?? Path.GetDirectoryName(file.Target.Path) into device
        let needed = device.Sum(file => file.Target.SizeBytes)
        let free = device.First().Facts.FreeBytes
            + device.Sum(file => ScratchFiles.LeftoverBytes(ledger, file.Target.Path))
        where needed > free
        select $"The scratch files beside {device.First().Target.Path} need {Display.Capacity(needed)}, and {Display.Capacity(free)} is free. Free some space, or lower \"size\".";

    private static long LengthOf(string path) =>
        (File.ResolveLinkTarget(path, returnFinalTarget: true) ?? new FileInfo(path)) is FileInfo { Exists: true } file
            ? file.Length
            : 0;

    // Results often go under /tmp, which many systems keep in RAM.
    private static string ScratchFolder(RunRequest request, IHost host) =>
        request.ScratchFolder
        ?? (
            StateFolders.TempOnDrive is { } temp && host.DescribeFile(Path.Combine(request.Folder.Root, "any")).InMemory
                ? temp
                : request.Folder.Root
        );

    // Named after the results folder, so that campaigns can share a scratch folder.
    private static string ScratchName(RunRequest request, int number) =>
        $"numaio-{request.Folder.Root.Aggregate(0u, (crc, letter) => BitOperations.Crc32C(crc, letter)):x8}-{number}.dat";
}
