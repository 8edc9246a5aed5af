using System.ComponentModel;
using System.Diagnostics;
using NumaIo.Model;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Platform.Binding;

namespace NumaIo.Platform.Processes;

/// <summary>A program that NumaIo runs, without a shell. Neither it nor anything that it starts outlives this object, or NumaIo.</summary>
public sealed class ChildProcess : IDisposable
{
    public const int StdoutLimit = 256 << 20;

    private const int StderrLimit = 64 << 10;
    private const int ShownStderr = 2000;

    // A process stuck in a driver cannot die, and must not hold up the campaign.
    private static readonly TimeSpan KillPatience = TimeSpan.FromSeconds(10);

    private readonly IReadOnlyList<string> command;
    private readonly IProcessFamily family;
    private readonly PipeDrain stdout;
    private readonly PipeDrain stderr;
    private readonly Task<int> exit;
    private Stream? input;
    private bool killed;

    private ChildProcess(IReadOnlyList<string> command, IProcessFamily family, bool keepsEnd, bool streams = false)
    {
        this.command = command;
        this.family = family;
        input = family.Pipes.Input;
        stdout = new(streams ? Stream.Null : family.Pipes.Output, keepsEnd ? OutputEnd.Limit : StdoutLimit, keepsEnd);
        stderr = new(family.Pipes.Error, keepsEnd ? OutputEnd.Limit : StderrLimit, keepsEnd);
        exit = Task.Factory.StartNew(
            AwaitExit,
            CancellationToken.None,
            TaskCreationOptions.LongRunning,
            TaskScheduler.Default
        );
    }

    public int Id => family.Leader.Id;

    public bool HasExited => exit.IsCompleted;

    public LaunchOutput OutputSoFar => new(stdout.SoFar(), stderr.SoFar());

    /// <summary>The file that a command's first word names; null when there is none.</summary>
    public static string? Locate(string program, string? folder = null) =>
        (SearchPath.Find(program) ?? Path.GetFullPath(program, Path.GetFullPath(folder ?? "."))) is var path
        && File.Exists(path)
            ? path
            : null;

    /// <param name="command">The program first: a path, or a name on the PATH.</param>
    /// <param name="environment">Changes to NumaIo's own; null removes a variable.</param>
    /// <exception cref="NumaIoException">It cannot be started.</exception>
    public static ChildProcess Start(
        IReadOnlyList<string> command,
        string? folder = null,
        IReadOnlyDictionary<string, string?>? environment = null
    ) =>
        Start(command, folder, environment, start =>
            new(
                command,
                OperatingSystem.IsWindows() ? WindowsJob.Start(start) : LinuxProcessGroup.Start(start),
                keepsEnd: false
            )
        );

    /// <summary>For output too long to keep. The caller reads it to its end, and disposes it.</summary>
    public static ChildProcess StartStreaming(
        IReadOnlyList<string> command,
        IReadOnlyDictionary<string, string?> environment,
        out Stream output
    )
    {
        var child = Start(command, folder: null, environment, start =>
            new(
                command,
                OperatingSystem.IsWindows() ? WindowsJob.Start(start) : LinuxProcessGroup.Start(start),
                keepsEnd: false,
                streams: true
            )
        );
        child.SendAndCloseInput([]);
        output = child.family.Pipes.Output;
        return child;
    }

    /// <param name="node">On Windows, where its memory should come from.</param>
    public static ChildProcess StartEngine(IReadOnlyList<string> command, string? folder, int? node = null) =>
        Start(command, folder, environment: null, start =>
            new(
                command,
                OperatingSystem.IsWindows()
                    ? WindowsJob.StartPreferring(start, node)
                    : LinuxProcessGroup.StartEngine(start),
                keepsEnd: false
            )
        );

    /// <summary>Starts a program of the user's. It is on its CPUs from its first instruction, and the end of a long output is what is kept.</summary>
    /// <param name="cpus">Empty for any.</param>
    public static ChildProcess StartApplication(
        IReadOnlyList<string> command,
        string folder,
        IReadOnlyDictionary<string, string?> environment,
        IReadOnlyList<CpuId> cpus,
        int? node
    ) =>
        Start(command, folder, environment, start =>
            new(
                command,
                OperatingSystem.IsWindows()
                    ? WindowsJob.StartPinned(start, cpus, node)
                    : LinuxProcessGroup.StartPinned(start, cpus),
                keepsEnd: true
            )
        );

    /// <summary>Runs a program to its end, with empty input. One that overstays is killed, and has no exit code.</summary>
    public static (Launch Launch, LaunchOutput Output) Run(
        IReadOnlyList<string> command,
        TimeSpan timeout,
        CancellationToken cancel,
        string? folder = null,
        IReadOnlyDictionary<string, string?>? environment = null
    )
    {
        using var child = Start(command, folder, environment);
        child.SendAndCloseInput([]);
        WaitForAll([child], timeout, cancel);
        return child.Finish();
    }

    /// <summary>Blocks without using the CPU. False when the time ran out first.</summary>
    public static bool WaitForAll(IEnumerable<ChildProcess> children, TimeSpan timeout, CancellationToken cancel)
    {
        cancel.ThrowIfCancellationRequested();
        var milliseconds =
            timeout.TotalMilliseconds > int.MaxValue
                ? Timeout.Infinite
                : (int)Math.Max(0, Math.Ceiling(timeout.TotalMilliseconds));
        return Task.WaitAll([.. children.Select(child => child.exit)], milliseconds, cancel);
    }

    public void Send(ReadOnlySpan<byte> bytes)
    {
        try
        {
            input?.Write(bytes);
            input?.Flush();
        }
        catch (IOException)
        {
            // It has already ended, and its output says why.
        }
    }

    public void SendAndCloseInput(ReadOnlySpan<byte> bytes)
    {
        try
        {
            using var pipe = Interlocked.Exchange(ref input, null);
            pipe?.Write(bytes);
        }
        catch (IOException)
        {
            // It has already ended, and its output says why.
        }
    }

    /// <summary>Null when the system no longer tells.</summary>
    public TimeSpan? CpuTime()
    {
        try
        {
            return family.Leader.TotalProcessorTime;
        }
        catch (Exception error) when (error is InvalidOperationException or Win32Exception)
        {
            return null;
        }
    }

    /// <summary>How many threads each process of the machine has, by its id.</summary>
    public static Dictionary<int, int> ThreadCounts()
    {
        var processes = Process.GetProcesses();
        var counts = processes.ToDictionary(process => process.Id, process => process.Threads.Count);
        Array.ForEach(processes, process => process.Dispose());
        return counts;
    }

    /// <summary>Sends SIGTERM, which only Linux has.</summary>
    public void AskToEnd() => LinuxProcessGroup.AskToEnd(Id);

    /// <summary>Does not wait, so that many can be stopped at once.</summary>
    public void Kill()
    {
        if (!HasExited)
        {
            killed = true;
            family.Kill();
        }
    }

    /// <summary>Kills it if it still runs, and returns what it wrote.</summary>
    public (Launch Launch, LaunchOutput Output) Finish()
    {
        Kill();
        var ended = exit.Wait(KillPatience);
        var output = new LaunchOutput(stdout.Collect(), stderr.Collect());
        var shown = Charset.Decode(output.Stderr).Trim();
        return (
            new(command, ended && !killed ? exit.Result : null, shown[..Math.Min(shown.Length, ShownStderr)]),
            output
        );
    }

    public void Dispose()
    {
        Kill();
        SendAndCloseInput([]);
        if (exit.Wait(KillPatience))
        {
            family.Dispose();
        }
    }

    internal static ProcessStartInfo StartInfo(
        IReadOnlyList<string> command,
        string? folder,
        IReadOnlyDictionary<string, string?>? environment
    )
    {
        var start = new ProcessStartInfo(
            Locate(command[0], folder) ?? throw new Win32Exception("There is no such file."),
            command.Skip(1)
        )
        {
            RedirectStandardInput = true,
            RedirectStandardOutput = true,
            RedirectStandardError = true,

            // A detached NumaIo has no console to share, so each child would open a window.
            CreateNoWindow = true,
            WorkingDirectory = folder,
        };
        foreach (var (name, value) in environment ?? new Dictionary<string, string?>())
        {
            start.Environment.Remove(name);
            if (value is not null)
            {
                start.Environment[name] = value;
            }
        }

        return start;
    }

    private static ChildProcess Start(
        IReadOnlyList<string> command,
        string? folder,
        IReadOnlyDictionary<string, string?>? environment,
        Func<ProcessStartInfo, ChildProcess> launch
    )
    {
        try
        {
            return launch(StartInfo(command, folder, environment));
        }
        catch (Exception error) when (error is Win32Exception or BindingException)
        {
            throw new NumaIoException(
                "program-not-started",
                $"Cannot start '{command[0]}'. {error.Message}",
                ExitCode.Failed,
                error
            );
        }
    }

    private int AwaitExit()
    {
        family.Leader.WaitForExit();

        // Whatever it left behind would hold the pipes open.
        family.Kill();
        return family.Leader.ExitCode;
    }
}
