using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Points;

/// <summary>
/// A run's commands, made to be pasted. Nothing guards a pasted command, and a path may lead elsewhere by then,
/// so none of them writes to a path that the run had.
/// </summary>
internal static class RunCommands
{
    private const string FioFile = "--filename=";
    private const string Placeholder = "PATH-OF-";
    private const string CopySuffix = ".by-hand";

    /// <summary>Null when no command was recorded.</summary>
    /// <param name="only">One of the run's processes, to be run without the others.</param>
    public static Commands? Of(RunStep run, Shell shell, Launch? only = null)
    {
        // A soak's drives can change their paths between its parts, so its commands are read with their own part.
        run = run.Soak?.Parts.First(part => part.Counts) ?? run;
        var recorded = (only is null ? run.Launches : [only]).Where(launch => launch.Command.Count > 0).ToList();
        if (recorded.Count == 0)
        {
            return null;
        }

        var aimed = recorded.ConvertAll(launch => Aim(UngatedCommand.Of(launch.Command), run));
        var targets = aimed.SelectMany(one => one.Targets).Distinct().ToList();
        var scratch = targets.FindAll(target => target is { Kind: TargetKind.Scratch, SizeBytes: not null });
        var destroyed = run.Point.Workload.Writes ? targets.FindAll(target => target.Kind != TargetKind.Scratch) : [];
        string[] caution =
            destroyed.Count > 0 ? [$"# DESTROYS THE DATA at each path that you put in place of {Placeholder}..."] : [];
        string[] lines =
        [
            .. caution,
            .. scratch.Select(file => ShellScript.Fill(shell, file.Path + CopySuffix, file.SizeBytes!.Value)),
            .. ShellScript.Together(shell, aimed.ConvertAll(one => shell.Command(one.Words))),
            .. scratch.Select(file => ShellScript.Remove(shell, file.Path + CopySuffix)),
        ];
        var notes = Display.Sentences(
            aimed.Count > 1 ? "The processes run at once, but start a moment apart." : null,
            aimed.Count > 1 && shell == Shell.PowerShell ? "They go on after Ctrl+C, until Stop-Job ends them." : null,
            run.Part is not null ? "This is one part of the soak." : null,
            scratch.Count > 0
                ? $"It first writes {Display.Count(scratch.Count, "scratch file")} of {Display.Size(scratch[0].SizeBytes!.Value)}, and cleans up at the end."
                : null,
            destroyed.Count == 0 && targets.Exists(target => target.Kind == TargetKind.Raw)
                ? "The drives are only read. Their paths may have changed since the run."
                : null
        );
        return new(string.Join('\n', lines), Warning(destroyed), notes.Length > 0 ? notes : null);
    }

    private static string? Warning(List<Target> destroyed) =>
        destroyed.Count == 0
            ? null
            : $"This workload destroys the data on {Display.Names(destroyed.Select(target => target.Key))}. "
                + "A path may lead to another drive by now, and nothing checks a pasted command, so the paths are left out. "
                + $"It writes nothing until you replace each {Placeholder}… with the path that numaio topology shows for that serial today.";

    /// <summary>fio names every drive of the point, in order. DiskSpd names one, last.</summary>
    private static (List<string> Words, List<Target> Targets) Aim(IReadOnlyList<string> command, RunStep run)
    {
        var (words, targets) = (command.ToList(), new List<Target>());
        var ofPoint = run.Point.Drives.Select(drive => drive.Target).ToList();
        for (var position = 0; position < words.Count; position++)
        {
            if (words[position].StartsWith(FioFile, StringComparison.Ordinal))
            {
                var path = words[position][FioFile.Length..];
                targets.Add(ofPoint.ElementAtOrDefault(targets.Count) ?? Unknown(path));
                words[position] = FioFile + Safe(path, targets[^1], run);
            }
        }

        if (targets.Count == 0)
        {
            targets.Add(ofPoint.Find(target => target.Path == words[^1]) ?? Unknown(words[^1]));
            words[^1] = Safe(words[^1], targets[0], run);
        }

        return (words, targets);
    }

    // What cannot be told to be a scratch file is taken for a drive.
    private static Target Unknown(string path) => new() { Kind = TargetKind.Raw, Path = path };

    // Neither engine creates a missing file, so a command with a placeholder ends at once.
    private static string Safe(string path, Target target, RunStep run) =>
        target switch
        {
            { Kind: TargetKind.Scratch } => path + CopySuffix,
            _ when run.Point.Workload.Writes => Placeholder
                + string.Concat(
                    (target.Serial ?? "DRIVE").Select(sign => char.IsAsciiLetterOrDigit(sign) ? sign : '-')
                ),
            _ => path,
        };
}
