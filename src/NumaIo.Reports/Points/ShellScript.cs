using NumaIo.Model.Text;

namespace NumaIo.Reports.Points;

/// <summary>The lines round an engine's commands, for sh and for Windows PowerShell 5.1 and later.</summary>
internal static class ShellScript
{
    /// <summary>Pasted one under another, commands would take turns, and each would have the machine to itself.</summary>
    public static IEnumerable<string> Together(Shell shell, IReadOnlyList<string> commands) =>
        (shell, commands.Count) switch
        {
            (_, 1) => commands,
            (Shell.Sh, _) => ["(", .. commands.Select(command => $"{command} &"), "wait )"],
            _ => ["@(", .. commands.Select(command => $"Start-Job {{ {command} }}"), ") | Wait-Job | Receive-Job"],
        };

    /// <summary>With random data, since a drive can answer for unwritten blocks without reading its flash.</summary>
    public static string Fill(Shell shell, string path, long bytes) =>
        shell == Shell.Sh
            ? shell.Command([
                "dd",
                "if=/dev/urandom",
                $"of={path}",
                "bs=1M",
                $"count={bytes}",
                "iflag=count_bytes,fullblock",
                "conv=fsync",
                "status=none",
            ])
            : $"& {{ $ErrorActionPreference = 'Stop'; $file = [IO.File]::Create({shell.Quote(path)}); $data = [byte[]]::new(1MB); $random = [Random]::new(); "
                + $"try {{ while ($file.Length -lt {bytes}) {{ $random.NextBytes($data); $file.Write($data, 0, 1MB) }}; "
                + $"$file.SetLength({bytes}); $file.Flush($true) }} finally {{ $file.Dispose() }} }}";

    public static string Remove(Shell shell, string path) =>
        shell == Shell.Sh ? shell.Command(["rm", "--", path]) : $"Remove-Item -LiteralPath {shell.Quote(path)}";
}
