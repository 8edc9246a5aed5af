using NumaIo.Model;
using NumaIo.Model.Text;
using NumaIo.Model.Traces;

namespace NumaIo.Tracing.Perf;

/// <summary>Reads the text of <c>perf script</c>.</summary>
public static class PerfScriptReader
{
    private const string HowToRecord = "Record with: perf record -a -g -e cpu-clock -F 1000";

    /// <summary>The command that prints a recording. It asks for no CPU field, which one of a single process lacks.</summary>
    public static IReadOnlyList<string> Command(string perf, string recording) =>
        [
            perf,
            "script",
            "-i",
            recording,
            "--header",
            "--show-lost-events",
            "--show-mmap-events",
            "--no-inline",
            "-F",
            "tid,time,period,event,ip,sym,dso",
        ];

    public static bool Recognises(string start) =>
        start.Split('\n').Any(line => PerfLines.Sample(line.TrimEnd()) is not null);

    /// <exception cref="NumaIoException">It holds no samples.</exception>
    public static CpuProfile Read(TextReader text, TimeRange? range = null)
    {
        range ??= TimeRange.Whole;
        var tree = new StackTree();
        var modules = new ModuleRanges();
        var samples = new PerfSamples(range, tree, modules);
        int? cpus = null;
        long lost = 0;
        long strayLines = 0;
        while (text.ReadLine()?.TrimEnd() is { } line)
        {
            if (line is "" or ['#', ..])
            {
                samples.Close();
                cpus ??= PerfLines.Cpus(line);
            }
            else if (line[0] != '\t' && modules.Add(line))
            {
                samples.Close();
            }
            else if (line[0] != '\t' && PerfLines.Sample(line) is { } sample)
            {
                samples.Open(sample);
            }
            else if (!samples.AddFrame(line))
            {
                var events = PerfLines.Lost(line);
                lost += events ?? 0;
                strayLines += events is null && samples.Count > 0 ? 1 : 0;
            }
        }

        samples.Close();
        if (samples.Count == 0)
        {
            throw TraceErrors.NoSamples(range, HowToRecord);
        }

        var (frames, stacks) = tree.Fold();
        var profile = new CpuProfile
        {
            Samples = samples.Count,
            IntervalSeconds = samples.IntervalSeconds,
            Seconds = samples.Seconds,
            Cpus = cpus,
            LostEvents = lost,
            Frames = frames,
            Stacks = stacks,
        };
        return profile with { Warnings = [.. Warnings(profile, strayLines, samples.OtherEvents)] };
    }

    private static IEnumerable<string> Warnings(CpuProfile profile, long strayLines, long otherEvents)
    {
        if (strayLines > 0)
        {
            yield return $"Lines that are cut or damaged, and are left out: {Display.Number(strayLines)}. Print the recording again.";
        }

        if (profile.LostEvents > 0)
        {
            yield return $"perf lost events ({Display.Number(profile.LostEvents)}) while recording, so the counts are too low. Record with a larger --mmap-pages, to a disk that is not under test.";
        }

        if (otherEvents > 0)
        {
            yield return $"Samples of other events, which are left out: {Display.Number(otherEvents)}.";
        }

        var kernel = profile.KernelSamples();
        long Samples(Func<StackCount, bool> counted) => profile.Stacks.Where(counted).Sum(stack => stack.Samples);
        if (Samples(stack => profile.ModuleOf(stack) == ModuleNames.Unknown) > kernel / 2)
        {
            yield return "Most kernel samples have no symbol. Read the recording as root, on the machine and kernel that made it.";
        }
        else if (kernel > 0 && Samples(stack => stack.Frames.Count > 1) == 0)
        {
            yield return $"The samples have no stacks, so they count only where they fell, and all as thread time. {HowToRecord}";
        }
    }
}
