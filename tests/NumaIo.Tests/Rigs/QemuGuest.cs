using System.Diagnostics;
using System.Globalization;
using System.Runtime.InteropServices;
using System.Security.Cryptography;
using System.Text.Json.Nodes;

namespace NumaIo.Tests.Rigs;

/// <summary>
/// A Linux server made by tests/rigs/qemu.sh. Its share and its drives' contents last from one boot to the next.
/// </summary>
internal sealed class QemuGuest : IDisposable
{
    private readonly TempFolder _folder;
    private Process? _running;

    public QemuGuest()
    {
        Skip.IfNot(
            RuntimeInformation.OSArchitecture == Architecture.X64
                && File.Exists("/etc/debian_version")
                && Programs.Find("qemu-system-x86_64") is not null,
            "The QEMU rig needs x86-64 Debian and QEMU, which scripts/test.sh installs."
        );
        _folder = new TempFolder();
    }

    public int Nodes { get; set; } = 4;

    /// <summary>As many as nodes, unless set.</summary>
    public int? Sockets { get; set; }

    public int Cpus { get; set; } = 8;

    public int MemoryMib { get; set; } = 2048;

    /// <summary>Whether its clock counts instructions, so that a busy host does not show in a profile.</summary>
    public bool CountsInstructions { get; set; }

    /// <summary>In the order of their slots.</summary>
    public IReadOnlyList<QemuDrive> Drives { get; set; } = [];

    /// <summary>The host's path of a file in the guest's working folder.</summary>
    public string At(params string[] parts) => _folder.At(["share", .. parts]);

    public string Write(string name, string text) => _folder.Write(Path.Combine("share", name), text);

    public JsonNode Json(string name) => JsonNode.Parse(File.ReadAllText(At(name)))!;

    public string Image(string serial) => _folder.At("images", serial + ".img");

    public string Checksum(string serial)
    {
        using var image = File.OpenRead(Image(serial));
        return Convert.ToHexString(SHA256.HashData(image));
    }

    /// <summary>The CPUs on which the guest's kernel saw fio submit I/O to a drive, during the last script.</summary>
    public int[] CpusThatRanFio(string serial) =>
        [
            .. File.ReadLines(Control("submissions"))
                .Select(line => line.Split(' '))
                .Where(fields => fields[0] == serial && fields[2] == "fio")
                .Select(fields => int.Parse(fields[1], CultureInfo.InvariantCulture))
                .Order(),
        ];

    /// <summary>Starts the guest, runs the script as root with <c>bash -e</c>, and powers off.</summary>
    public Finished Boot(string script, int timeoutSeconds = 900)
    {
        using var qemu = Launch(script, timeoutSeconds);

        // The first boot may have to fetch a kernel.
        return Programs.Finish(qemu, timeoutSeconds + 180);
    }

    /// <summary>Starts the guest, and leaves it on for <see cref="Run"/> until it is disposed.</summary>
    public void Start()
    {
        _running = Launch("true", timeoutSeconds: 3600, "--stay");
        AwaitScript(timeoutSeconds: 900).Expect(0);
    }

    /// <summary>Runs a script in the started guest, as root with <c>bash -e</c>.</summary>
    public Finished Run(string script, int timeoutSeconds = 900)
    {
        Assert.True(File.Exists(Control("exit-code")), "The guest has not finished an earlier script.");
        File.Delete(Control("exit-code"));
        File.Move(_folder.Write("next.sh", script), Control("script"));
        return AwaitScript(timeoutSeconds);
    }

    public void Dispose()
    {
        _running?.Kill(entireProcessTree: true);
        _running?.WaitForExit();
        _running?.Dispose();
        _folder.Dispose();
    }

    private string Control(string name) => _folder.At("control", name);

    private Process Launch(string script, int timeoutSeconds, params string[] options)
    {
        string[] arguments =
        [
            Repository.At("tests", "rigs", "qemu.sh"),
            "--keep-images",
            .. options,
            .. CountsInstructions ? ["--accel", "icount"] : Array.Empty<string>(),
            "--dir",
            _folder.Root,
            "--timeout",
            $"{timeoutSeconds}",
            "--numaio",
            Path.GetDirectoryName(Published.LinuxNumaIo)!,
            "--nodes",
            $"{Nodes}",
            "--sockets",
            $"{Sockets ?? Nodes}",
            "--cpus",
            $"{Cpus}",
            "--memory",
            $"{MemoryMib}",
            .. Drives.SelectMany(drive => new[] { "--drive", drive.Spec }),
            _folder.Write("script.sh", script),
        ];
        return Programs.Start("bash", arguments);
    }

    private Finished AwaitScript(int timeoutSeconds)
    {
        var exitCode = Control("exit-code");
        Programs.WaitUntil(() => File.Exists(exitCode) || _running!.HasExited, "the script had ended", timeoutSeconds);
        if (!File.Exists(exitCode))
        {
            Assert.Fail($"The guest stopped.\n{_running!.StandardError.ReadToEnd()}");
        }

        return new(
            int.Parse(File.ReadAllText(exitCode), CultureInfo.InvariantCulture),
            File.ReadAllText(Control("stdout")),
            File.ReadAllText(Control("stderr"))
        );
    }
}
