using System.Diagnostics;
using System.Globalization;
using System.Numerics;
using System.Text.Json.Nodes;

namespace NumaIo.Benchmarks;

/// <summary>The CPU time of all NumaIo's threads during a measured window, in a terminal, with the countdown showing.</summary>
internal static class OwnCpu
{
    private const int ManyDrives = 24;
    private const string EarlyStop = """{ "min": 8, "max": 60, "precision": 0.1 }""";

    private static readonly TimeSpan Sample = TimeSpan.FromSeconds(24);

    // Past the warm-up and the least duration, so that the stop rule is at work in every second of the sample.
    private static readonly TimeSpan LeadIn = TimeSpan.FromSeconds(12);

    public static IEnumerable<Figure> Measure(Bench bench)
    {
        var files = bench.Files(ManyDrives, 16);
        foreach (var build in bench.Builds)
        {
            var (percent, allowed, point) = Watch(bench, build, bench.Campaign(files[..1], Times("45")));
            yield return Share(build, "fixed", percent);

            // Wine accepts the CPU sets that Windows uses for this, and ignores them.
            if (!build.IsWindows && Environment.ProcessorCount > 1)
            {
                var pinned = (int)point["drives"]![0]!["cpus"]![0]!["index"]!;
                var intruders = allowed.Count(mask => (mask >> pinned & 1) == 1);
                yield return new(
                    "Own threads that may run on the pinned CPU",
                    $"{intruders} of {allowed.Count}",
                    "none",
                    intruders == 0
                );
            }

            yield return Share(
                build,
                "early stop, 1 drive",
                Watch(bench, build, bench.Campaign(files[..1], Times(EarlyStop))).Percent
            );
            if (build.IsWindows || LoopDrives.CanBeMade)
            {
                yield return Share(build, $"early stop, {ManyDrives} drives", WatchMany(bench, build, files));
            }
            else
            {
                Console.WriteLine($"skipped {ManyDrives} drives with fio: only root can make loop devices.");
            }
        }
    }

    private static string Times(string duration) => $"\"warmup\": 2, \"duration\": {duration}, \"repeats\": 1";

    private static Figure Share(Build build, string kind, double percent) =>
        new(
            $"Own CPU while measuring, {build.Name}, {kind}",
            $"{percent:0.000}% of one core",
            "at most 0.5%",
            percent <= 0.5
        );

    // The loads are paced, since what NumaIo spends does not depend on their rate.
    private static double WatchMany(Bench bench, Build build, string[] files)
    {
        if (build.IsWindows)
        {
            return Watch(bench, build, bench.Campaign(files, Times(EarlyStop) + build.Pacing)).Percent;
        }

        using var loops = new LoopDrives(bench);
        File.WriteAllText(
            bench.At("many.json"),
            $$"""
            { "driveCounts": {{files.Length}}, "oversubscribe": true, "workloads": { "threads": 1, "queueDepth": 1 },
              "extraArguments": ["--rate_iops=50", "--rate_process=poisson"], {{Times(EarlyStop)}} }
            """
        );
        return Watch(bench, build, "many.json", "--machine", loops.Attach(files)).Percent;
    }

    private static (double Percent, List<BigInteger> Allowed, JsonNode Point) Watch(
        Bench bench,
        Build build,
        params string[] arguments
    )
    {
        var folder = bench.NewFolder();
        var line = string.Join(' ', build.Command(["run", .. arguments, "--out", folder]).Select(word => $"'{word}'"));
        var terminal = bench.Start(["script", "-qec", "exec " + line, "/dev/null"]);
        while (!File.Exists(bench.At($"{folder}/progress.json")))
        {
            if (terminal.WaitForExit(100))
            {
                throw new InvalidOperationException($"The run did not start:\n{terminal.StandardOutput.ReadToEnd()}");
            }
        }

        var numaio = ProcessWith(folder);
        AwaitQuiet(numaio);
        Thread.Sleep(LeadIn);
        var (before, clock) = (Nanoseconds(numaio), Stopwatch.StartNew());
        Thread.Sleep(Sample);
        var percent =
            Nanoseconds(numaio).Sum(thread => thread.Value - before.GetValueOrDefault(thread.Key))
            / clock.Elapsed.TotalNanoseconds
            * 100;
        var allowed = Directory.GetDirectories($"{numaio}/task").Select(AllowedCpus).ToList();
        Bench.Finish(terminal);

        // A watch that gave up costs nothing, which would pass for a good figure.
        var point = bench.Json(build.Command("results", folder, "--json"))["points"]![0]!;
        return point["endings"]!.AsArray().Any(ending => (string?)ending!["reason"] == "no-counters")
            ? throw new InvalidOperationException(
                $"{build.Name} could not watch the I/O counters, so there is nothing to measure."
            )
            : (percent, allowed, point);
    }

    // Starting many engines takes a while, and NumaIo polls until all are at the gate.
    private static void AwaitQuiet(string numaio)
    {
        const double BusyNanoseconds = 20e6;
        double before;
        do
        {
            before = Nanoseconds(numaio).Values.Sum();
            Thread.Sleep(TimeSpan.FromSeconds(1));
        } while (Nanoseconds(numaio).Values.Sum() - before > BusyNanoseconds);
    }

    private static string ProcessWith(string argument) =>
        Directory
            .GetDirectories("/proc")
            .First(process =>
                char.IsAsciiDigit(process[^1])
                && File.Exists($"{process}/cmdline")
                && File.ReadAllText($"{process}/cmdline").Split('\0') is var words
                && words.Contains(argument)
                && Path.GetFileName(words[0].Replace('\\', '/')) is "numaio" or "numaio.exe"
            );

    private static Dictionary<string, double> Nanoseconds(string process) =>
        Directory
            .GetDirectories($"{process}/task")
            .ToDictionary(
                thread => thread,
                thread =>
                    double.Parse(File.ReadAllText($"{thread}/schedstat").Split(' ')[0], CultureInfo.InvariantCulture)
            );

    private static BigInteger AllowedCpus(string thread) =>
        BigInteger.Parse(
            "0"
                + File.ReadLines($"{thread}/status")
                    .First(line => line.StartsWith("Cpus_allowed:", StringComparison.Ordinal))
                    .Split('\t')[1]
                    .Replace(",", ""),
            NumberStyles.HexNumber,
            CultureInfo.InvariantCulture
        );
}
