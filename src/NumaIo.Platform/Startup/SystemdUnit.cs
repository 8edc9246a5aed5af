using System.Text;
using NumaIo.Platform.Processes;

namespace NumaIo.Platform.Startup;

/// <summary>A systemd service that runs NumaIo once at each boot.</summary>
internal static class SystemdUnit
{
    public static bool IsAvailable => Directory.Exists("/run/systemd/system");

    // The minute's wait lets start-up work die down, and the BMC catch up with the BIOS.
    public static string Definition(SelfCommand command, string description) =>
        $"""
            [Unit]
            Description={description}
            Wants=network-online.target
            After=network-online.target local-fs.target remote-fs.target

            [Service]
            Type=simple
            ExecStartPre=/bin/sleep 60
            ExecStart={string.Join(
                ' ',
                command.Arguments.Select(argument => argument.Replace("$", "$$", StringComparison.Ordinal)).Prepend(
                    command.Executable
                ).Select(Quoted)
            )}
            WorkingDirectory=-{command.WorkingFolder.Replace("%", "%%", StringComparison.Ordinal).ReplaceLineEndings(
                " "
            ).TrimEnd('\\')}
            TimeoutStartSec=infinity
            SuccessExitStatus=3 4 5 130
            Restart=no

            [Install]
            WantedBy=multi-user.target

            """.ReplaceLineEndings(
            "\n"
        );

    /// <summary>Null when the unit is enabled; otherwise why it is not.</summary>
    public static string? Register(string name, string definition)
    {
        var path = PathOf(name);
        using (var file = File.Create(path + ".tmp"))
        {
            file.Write(Encoding.UTF8.GetBytes(definition));
            file.Flush(flushToDisk: true);
        }

        File.Move(path + ".tmp", path, overwrite: true);
        Renaming.FlushFolder(Path.GetDirectoryName(path)!);
        return SystemTool.Refusal("systemctl", "enable", name + ".service");
    }

    /// <summary>It is not stopped, since this process may be it.</summary>
    public static string? Remove(string name)
    {
        if (!File.Exists(PathOf(name)))
        {
            return null;
        }

        var refusal = SystemTool.Refusal("systemctl", "disable", name + ".service");
        File.Delete(PathOf(name));
        return refusal;
    }

    private static string PathOf(string name) => $"/etc/systemd/system/{name}.service";

    private static string Quoted(string word) =>
        '"'
        + string.Concat(
            word.Select(letter =>
                letter switch
                {
                    '\\' or '"' => $"\\{letter}",
                    '%' => "%%",
                    < ' ' => $"\\x{(int)letter:x2}",
                    _ => $"{letter}",
                }
            )
        )
        + '"';
}
