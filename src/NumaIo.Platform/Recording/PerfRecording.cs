using System.Diagnostics;
using NumaIo.Model;
using NumaIo.Platform.Processes;

namespace NumaIo.Platform.Recording;

/// <summary><c>perf record</c>, which starts disabled and is switched on and off through its input.</summary>
internal sealed class PerfRecording : TraceRecording
{
    private const string Install = "Install perf 5.12 or later (linux-perf on Debian).";
    private const string Elevate = "Run as root.";
    private const string Paranoia = "/proc/sys/kernel/perf_event_paranoid";

    private static readonly TimeSpan Patience = TimeSpan.FromSeconds(60);
    private static readonly TimeSpan Poll = TimeSpan.FromMilliseconds(25);

    private readonly ChildProcess _perf;

    public PerfRecording(int limitMib, CancellationToken cancel)
    {
        _perf = ChildProcess.Start([
            SearchPath.Find("perf") ?? throw Failed(NotFound),
            .. "record -a -g -e cpu-clock -F 1000 --delay=-1 --control=fd:0,1".Split(' '),
            .. "--no-buildid --no-buildid-cache --no-bpf-event".Split(' '),
            $"--max-size={limitMib}M",
            $"--output={FilePath}",
        ]);
        try
        {
            AwaitReady(cancel);
        }
        catch
        {
            Dispose();
            throw;
        }
    }

    private static string NotFound => $"perf is not on the PATH. {Install}";

    public static string? Missing()
    {
        if (SearchPath.Find("perf") is null)
        {
            return NotFound;
        }

        if (!File.Exists(Paranoia))
        {
            return "This kernel has no perf events. Use one that was built with CONFIG_PERF_EVENTS.";
        }

        var openToAll = File.ReadAllText(Paranoia).Trim() is "0" or "-1";
        return Environment.IsPrivilegedProcess || openToAll ? null : $"This account may not sample the CPUs. {Elevate}";
    }

    public override void OpenWindow() => _perf.Send("enable\n"u8);

    public override void CloseWindow() => _perf.Send("disable\n"u8);

    public override void Finish(CancellationToken cancel)
    {
        _perf.Send("stop\n"u8);
        ChildProcess.WaitForAll([_perf], Patience, cancel);
        if (_perf.Finish().Launch.ExitCode != 0)
        {
            throw Complaint();
        }
    }

    public override void Dispose()
    {
        _perf.Dispose();
        base.Dispose();
    }

    private void AwaitReady(CancellationToken cancel)
    {
        _perf.Send("ping\n"u8);
        for (var clock = Stopwatch.StartNew(); _perf.OutputSoFar.Stdout.AsSpan().IndexOf("ack"u8) < 0; )
        {
            if (ChildProcess.WaitForAll([_perf], Poll, cancel) || clock.Elapsed > Patience)
            {
                throw Complaint();
            }
        }
    }

    private NumaIoException Complaint()
    {
        var stderr = _perf.Finish().Launch.Stderr;
        var said = stderr
            .Split('\n', StringSplitOptions.RemoveEmptyEntries | StringSplitOptions.TrimEntries)
            .FirstOrDefault(line => line is not ("Error:" or "Events disabled" or "Events enabled" or ['[', ..]));
        bool Mentions(string words) => stderr.Contains(words, StringComparison.Ordinal);
        var fix = stderr switch
        {
            _ when Mentions("perf_event_paranoid") || Mentions("ermission") => Elevate,
            _ when Mentions("failed to write") || Mentions("No space") => $"It writes to {FilePath}. {OtherFolder}",
            _ => Install,
        };
        return Failed($"perf record failed: {(said ?? "it did not answer").TrimEnd('.')}. {fix}");
    }
}
