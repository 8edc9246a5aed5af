using NumaIo.Model.Results;
using NumaIo.Store;
using NumaIo.Tests.Support;

namespace NumaIo.Benchmarks;

/// <summary><c>report</c> on synthetic campaigns of 24 drives and 384 CPUs, with 240 s series: 72 runs, and ten times as many.</summary>
internal static class Scale
{
    private const int Drives = 24;
    private const int Seconds = 240;

    public static IEnumerable<Figure> Measure(Bench bench)
    {
        var small = Report(bench, Generate(bench, depths: 1, repeats: 3));
        foreach (var (shape, depths, repeats) in new[] { ("repeats", 1, 30), ("points", 10, 3) })
        {
            var large = Report(bench, Generate(bench, depths, repeats));
            yield return new($"Report time, ten times the {shape}", $"{large.Seconds / small.Seconds:0.0} times ({large.Seconds:0.0} s over {small.Seconds:0.0} s)", "at most 12", large.Seconds <= 12 * small.Seconds);
            yield return new($"Peak memory, ten times the {shape}", $"{large.PeakMegabytes:0} MB", "under 500", large.PeakMegabytes < 500);
            yield return new($"Report size, ten times the {shape}", $"{large.Megabytes:0.0} MB", "under 15", large.Megabytes < 15);
        }
    }

    private static (double Seconds, double PeakMegabytes, double Megabytes) Report(Bench bench, string folder)
    {
        var tries = Enumerable.Range(0, 3).Select(_ => bench.TimeAndPeak(bench.Linux.Command("report", folder))).ToList();
        return (Bench.Median(tries.Select(one => one.Seconds)), tries[^1].PeakMegabytes, new FileInfo(bench.At($"{folder}/report.html")).Length / 1e6);
    }

    private static string Generate(Bench bench, int depths, int repeats)
    {
        var (name, random) = (bench.NewFolder(), new Random(1));
        var machine = Synthetic.Machine(cores: 384, nodes: 8, drives: Drives, coresPerL3: 8, packages: 2);
        var record = Synthetic.Record(machine);
        using var writer = new ResultsFolder(bench.At(name)).Lock();
        writer.WriteManifest(record.Manifest);
        writer.Add(record.Boots[0]);
        var runs = from repeat in Enumerable.Range(1, repeats)
                   from depth in Enumerable.Range(0, depths)
                   from count in Enumerable.Range(1, Drives)
                   let point = Synthetic.Point(machine, count, Synthetic.RandomRead with { QueueDepth = 1 << depth })
                   select Synthetic.Run(machine, point, _ => (520_000 - (9_000 * count)) * (1 + (random.NextDouble() / 50)), kernel: 30 + (2 * count), repeat: repeat, seconds: Seconds);
        foreach (var run in runs)
        {
            writer.Commit(Noisy(run, random), []);
        }

        writer.End(CampaignState.Complete, repeats * depths * Drives);
        return name;
    }

    // Constant figures would make files and charts smaller than real ones.
    private static RunStep Noisy(RunStep run, Random random) => run with
    {
        Cpu = [.. run.Cpu!.Select(cpu => cpu with { Kernel = Math.Round(cpu.Kernel + random.NextDouble(), 3), User = Math.Round(cpu.User + (random.NextDouble() / 5), 3) })],
        Drives =
        [
            .. run.Drives.Select(drive => drive with
            {
                Measurement = drive.Measurement! with { IopsSeries = [.. drive.Measurement.IopsSeries.Select(iops => Math.Round(iops * (0.99 + (random.NextDouble() / 50))))] },
            }),
        ],
        Launches = [.. run.Point.Drives.Select(drive => new Launch(["diskspd.exe", "-ag0,4,5,6,7", "-t4", "-b4k", "-d240", "-o128", "-r4k", "-Rxml", "-Su", "-W30", "-D", "-L", drive.Target.Path], 0, ""))],
    };
}
