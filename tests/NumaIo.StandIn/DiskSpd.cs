using System.Diagnostics;
using System.Xml.Linq;

namespace NumaIo.StandIn;

internal sealed class DiskSpd(string[] arguments)
{
    private static string Version => Script.Setting("VERSION") ?? "2.2.0";

    private string Target => arguments[^1];

    public static int Run(string[] arguments)
    {
        if (arguments is [] or ["-?"])
        {
            Console.WriteLine(
                $"Usage: diskspd.exe [options] target1 [ target2 [ target3 ...] ]\nversion {Version} (synthetic)"
            );
            return arguments.Length == 0 ? 3 : 0;
        }

        return new DiskSpd(arguments).Load();
    }

    private int Load()
    {
        var script = new Script(arguments, [Target]);
        script.BeforeGate();
        using var started = Event("-ys");
        using var gate = Event("-yr");
        using var stop = Event("-yp") ?? new ManualResetEvent(false);
        for (var worker = 0; worker < Number("-t"); worker++)
        {
            new Thread(() => Thread.Sleep(Timeout.Infinite)) { IsBackground = true }.Start();
        }

        gate?.WaitOne();
        Thread.Sleep(script.Has("late") ? 3000 : 0);
        script.AfterGate();

        double seconds = Number("-d");
        var clock = Stopwatch.StartNew();
        if (!Script.Fast && stop.WaitOne(TimeSpan.FromSeconds(Number("-W") + seconds + Number("-C"))))
        {
            seconds = Math.Min(seconds, Math.Round(clock.Elapsed.TotalSeconds - Number("-W"), 2));
        }

        if (script.Has("fail"))
        {
            Console.Error.WriteLine($"Error opening file: {Target} [1117]");
        }

        var measured = seconds > 0 && !script.Has("fail") && !script.Has("fail-silently");
        Console.Write(
            new XElement(
                "Results",
                new XElement(
                    "System",
                    Values(("ComputerName", "synthetic")),
                    new XElement("Tool", Values(("Version", Version)))
                ),
                new XElement("Profile", new XElement("TimeSpans", Request())),
                measured
                    ? Result(seconds)
                    : new XElement(
                        "TimeSpan",
                        Values(("Error", "The test was interrupted before the measurements began."))
                    )
            )
        );
        return script.Has("fail") ? 1 : 0;
    }

    private XElement Request()
    {
        var affinity = new XElement("Affinity");
        var group = "0";
        foreach (var item in Option("-a")?.Split(',') ?? [])
        {
            if (item.StartsWith('g'))
            {
                group = item[1..];
            }
            else
            {
                affinity.Add(
                    new XElement(
                        "AffinityGroupAssignment",
                        new XAttribute("Group", group),
                        new XAttribute("Processor", item)
                    )
                );
            }
        }

        var target = Values(
            ("Path", Target),
            ("BlockSize", Number("-b")),
            ("DisableOSCache", arguments.Contains("-Su")),
            (Option("-r") is null ? "StrideSize" : "Random", Number("-b")),
            ("RequestCount", Number("-o")),
            ("WriteRatio", Number("-w")),
            ("ThreadsPerFile", Number("-t"))
        );

        // As in DiskSpd, an event option resets a seed that came before it.
        var seed = arguments.LastOrDefault(argument => argument is ['-', 'y' or 'z', ..]) is ['-', 'y', ..]
            ? 0
            : Number("-z");
        var times = Values(
            ("Duration", Number("-d")),
            ("Warmup", Number("-W")),
            ("Cooldown", Number("-C")),
            ("IoBucketDuration", 1000),
            ("RandSeed", seed)
        );
        var ring = arguments.Contains("-u") ? new XElement("IoRing") : null;
        var bypass = arguments
            .Where(argument => argument is "-Sy" or "-SY")
            .Select(argument => new XElement("BypassIO", argument == "-SY" ? "Full" : "Partial"));
        return new("TimeSpan", times, ring, affinity, new XElement("Targets", new XElement("Target", target, bypass)));
    }

    private XElement Result(double seconds)
    {
        var ios = (long)(Script.Iops * seconds);
        var writes = ios * Number("-w") / 100;
        var mean = 1000.0 * Number("-t") * Number("-o") / Math.Max(1, Script.Iops);
        (double Percentile, double Factor)[] percentiles = [(50, 1), (99, 2), (99.9, 2), (100, 2)];
        var counts = Values(
            ("Path", Target),
            ("BytesCount", ios * Number("-b")),
            ("IOCount", ios),
            ("ReadCount", ios - writes),
            ("WriteCount", writes)
        );
        return new(
            "TimeSpan",
            Values(("TestTimeSeconds", seconds), ("ThreadCount", Number("-t"))),
            new XElement(
                "CpuUtilization",
                Enumerable
                    .Range(0, Environment.ProcessorCount)
                    .Select(cpu => new XElement(
                        "CPU",
                        Values(("Group", cpu / 64), ("Id", cpu % 64), ("UserPercent", 5), ("KernelPercent", 40))
                    ))
            ),
            new XElement(
                "Latency",
                Values(("AverageTotalMilliseconds", mean)),
                percentiles.Select(row => new XElement(
                    "Bucket",
                    Values(("Percentile", row.Percentile), ("TotalMilliseconds", mean * row.Factor))
                ))
            ),
            new XElement(
                "Iops",
                Enumerable
                    .Range(1, (int)seconds)
                    .Select(second => new XElement(
                        "Bucket",
                        new XAttribute("SampleMillisecond", second * 1000),
                        new XAttribute("Total", Script.Iops)
                    ))
            ),
            new XElement("Thread", new XElement("Target", counts))
        );
    }

    private static IEnumerable<XElement> Values(params (string Name, object Value)[] values) =>
        values.Select(value => new XElement(value.Name, value.Value));

    private EventWaitHandle? Event(string option) =>
        Option(option) is { } name ? new(false, EventResetMode.ManualReset, name) : null;

    private string? Option(string name) =>
        arguments.FirstOrDefault(argument => argument.StartsWith(name, StringComparison.Ordinal))?[name.Length..];

    private long Number(string name) =>
        Option(name) switch
        {
            null => 0,
            [.. var digits, 'k'] => Script.Number(digits) << 10,
            [.. var digits, 'M'] => Script.Number(digits) << 20,
            var digits => Script.Number(digits),
        };
}
