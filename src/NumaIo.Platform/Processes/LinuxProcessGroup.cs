using System.Collections.Concurrent;
using System.Diagnostics;
using System.Runtime.InteropServices;
using NumaIo.Model.Machines;
using NumaIo.Platform.Binding;

namespace NumaIo.Platform.Processes;

/// <summary>
/// Each child leads a process group. The kernel kills the child when NumaIo dies, where setpriv can arrange that,
/// and a small shell kills the rest of each group when its pipe from NumaIo closes.
/// </summary>
internal sealed partial class LinuxProcessGroup(Process leader, FamilyMark? mark) : IProcessFamily
{
    private const int SigKill = 9;
    private const int SigTerm = 15;
    private const int SigChild = 17;
    private const int SignalSetWords = 16;
    private const int Block = 0;
    private const int Unblock = 1;

    // Each line that it reads is the whole list of live groups.
    private const string ReaperScript = "trap '' HUP INT TERM; while read -r line; do live=$line; done; for group in $live; do kill -KILL -$group; done";

    private static readonly string[] NewGroup = SearchPath.Find("setsid") is { } setsid ? [setsid] : [];
    private static readonly Lazy<string[]> DieWithParent = new(FindSetpriv);
    private static readonly Lazy<Process> Reaper = new(() => StartQuietly([.. NewGroup, "/bin/sh", "-c", ReaperScript]));
    private static readonly Lazy<BlockingCollection<Task>> Launches = new(StartLauncher);
    private static readonly HashSet<int> Live = [];

    public Process Leader => leader;

    public static IProcessFamily Start(ProcessStartInfo start) => Start(start, Launch, mark: null);

    /// <summary>
    /// With SIGCHLD blocked. Each shell of fio's gate sends one as it ends, and fio 3.33 takes an interrupted
    /// io_uring_enter for a failure: the threads that had already started would end without any I/O.
    /// </summary>
    public static IProcessFamily StartEngine(ProcessStartInfo start) => Start(start, LaunchWithoutChildSignal, mark: null);

    /// <summary>For a program that may start daemons, which leave its group.</summary>
    public static IProcessFamily StartPinned(ProcessStartInfo start, IReadOnlyList<CpuId> cpus) =>
        Start(start, wrapped => cpus.Count == 0 ? Launch(wrapped) : LinuxAffinity.While(cpus, () => Launch(wrapped)), new FamilyMark(start));

    /// <summary>To the whole group, in case the leader is a script around the program.</summary>
    public static void AskToEnd(int leader) => _ = SendSignal(NewGroup.Length > 0 ? -leader : leader, SigTerm);

    private static LinuxProcessGroup Start(ProcessStartInfo start, Func<ProcessStartInfo, Process> begin, FamilyMark? mark)
    {
        // Both wrappers replace themselves with the next program, so the process id stays the same.
        string[] words = [.. NewGroup, .. DieWithParent.Value, start.FileName];
        start.FileName = words[0];
        foreach (var word in words.Skip(1).Reverse())
        {
            start.ArgumentList.Insert(0, word);
        }

        _ = Reaper.Value;
        var launch = new Task<Process>(() => begin(start));
        Launches.Value.Add(launch);
        var process = launch.GetAwaiter().GetResult();
        Track(live => live.Add(process.Id));
        return new(process, mark);
    }

    public void Kill()
    {
        // The leader goes first: just after its start it has no group yet.
        leader.Kill(entireProcessTree: NewGroup.Length == 0);
        _ = SendSignal(-leader.Id, SigKill);
        mark?.KillBearers(process => _ = SendSignal(process, SigKill));
        Track(live => live.Remove(leader.Id));
    }

    public void Dispose() => leader.Dispose();

    private static Process Launch(ProcessStartInfo start) => Process.Start(start)!;

    // A child inherits the signal mask of the thread that starts it.
    private static Process LaunchWithoutChildSignal(ProcessStartInfo start)
    {
        var signals = new ulong[SignalSetWords];
        signals[0] = 1UL << (SigChild - 1);
        _ = MaskSignals(Block, signals, 0);
        try
        {
            return Launch(start);
        }
        finally
        {
            _ = MaskSignals(Unblock, signals, 0);
        }
    }

    private static void Track(Action<HashSet<int>> change)
    {
        lock (Live)
        {
            change(Live);
            try
            {
                Reaper.Value.StandardInput.WriteLine(string.Join(' ', Live));
            }
            catch (IOException)
            {
                // Someone killed the reaper. The children themselves still die with NumaIo.
            }
        }
    }

    // The death signal is sent when the thread that forked ends, so that thread must last as long as NumaIo.
    private static BlockingCollection<Task> StartLauncher()
    {
        var queue = new BlockingCollection<Task>();
        void Serve()
        {
            foreach (var launch in queue.GetConsumingEnumerable())
            {
                launch.RunSynchronously(TaskScheduler.Default);
            }
        }

        new Thread(Serve) { IsBackground = true, Name = "launcher" }.Start();
        return queue;
    }

    // BusyBox and util-linux before 2.33 have a setpriv without this option.
    private static string[] FindSetpriv()
    {
        if (SearchPath.Find("setpriv") is not { } setpriv)
        {
            return [];
        }

        string[] wrapper = [setpriv, "--pdeathsig", "KILL"];
        using var trial = StartQuietly([.. wrapper, "/bin/sh", "-c", ":"]);
        return trial.WaitForExit(TimeSpan.FromSeconds(10)) && trial.ExitCode == 0 ? wrapper : [];
    }

    private static Process StartQuietly(string[] command) => Process.Start(new ProcessStartInfo(command[0], command.Skip(1))
    {
        RedirectStandardInput = true,
        RedirectStandardOutput = true,
        RedirectStandardError = true,
        WorkingDirectory = "/",
    })!;

    [LibraryImport("libc", EntryPoint = "kill")]
    private static partial int SendSignal(int process, int signal);

    [LibraryImport("libc", EntryPoint = "sigprocmask")]
    private static partial int MaskSignals(int how, [In] ulong[] signals, nint before);
}
