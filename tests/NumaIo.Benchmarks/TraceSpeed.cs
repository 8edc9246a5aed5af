using System.Globalization;
using System.Text.Json.Nodes;
using NumaIo.Tests.Traces;

namespace NumaIo.Benchmarks;

/// <summary><c>trace</c> on synthetic ETL files of 64 CPUs, by CPU time with start-up, beside a plain read of the same file.</summary>
internal static class TraceSpeed
{
    private const int Cpus = 64;
    private const int Keys = 50_000;
    private const long Large = 2_000_000_000;
    private const ulong FirstDriver = 0xFFFF_F800_0000_0000;
    private const ulong DriverSize = 0x10_0000;

    public static IEnumerable<Figure> Measure(Bench bench)
    {
        (string Name, bool Cached, bool Compressed)[] shapes =
        [
            ("plain stacks", false, false),
            ("cached stacks", true, false),
            ("cached stacks, compressed", true, true),
        ];
        foreach (var (name, cached, compressed) in shapes)
        {
            var small = Read(bench, Large / 10, cached, compressed);
            var large = Read(bench, Large, cached, compressed);
            var plain = Timed(bench, ["dd", "if=trace.etl", "of=/dev/null", "bs=64K"]);
            var rate = Large / 1e6 / large.Seconds;
            yield return new(
                $"Reading 2 GB, {name}",
                $"{rate:0} MB/s, {large.Seconds / plain.Seconds:0.0} times a plain read ({large.Seconds:0.00} s over {plain.Seconds:0.00} s)",
                "at least 500 MB/s",
                rate >= 500
            );
            yield return new($"Peak memory, {name}", $"{large.Megabytes:0} MB", "under 200", large.Megabytes < 200);
            yield return new(
                $"Ten times the trace, {name}",
                $"{large.Seconds / small.Seconds:0.0} times ({large.Seconds:0.00} s over {small.Seconds:0.00} s)",
                "at most 12",
                large.Seconds <= 12 * small.Seconds
            );
        }
    }

    private static (double Seconds, double Megabytes) Read(Bench bench, long bytes, bool cached, bool compressed)
    {
        var samples = Generate(bench.At("trace.etl"), bytes, cached, compressed);
        var (seconds, megabytes, output) = Timed(bench, bench.Linux.Command("trace", "trace.etl", "--json"));
        var trace = JsonNode.Parse(output)!["traces"]![0]!;
        if ((long)trace["kernelSamples"]! != samples || (long)trace["noDriverSamples"]! != 0)
        {
            throw new InvalidOperationException(
                $"Expected {samples} samples, each with a driver on its stack: {trace}"
            );
        }

        return (seconds, megabytes);
    }

    /// <summary>The median of three, by CPU time.</summary>
    private static (double Seconds, double Megabytes, string Output) Timed(Bench bench, string[] command) =>
        Enumerable
            .Range(0, 3)
            .Select(_ =>
            {
                var output = bench.Run(["time", "-f", "%U %S %M", "-o", "time.txt", .. command]);
                var used = Array.ConvertAll(File.ReadAllText(bench.At("time.txt")).Split(' '), text =>
                    double.Parse(text, CultureInfo.InvariantCulture)
                );
                return (Seconds: used[0] + used[1], used[2] * 1024 / 1e6, output);
            })
            .OrderBy(run => run.Seconds)
            .ElementAt(1);

    // Every sample is in the kernel. Drivers are listed last, and half the keys are defined only there.
    private static long Generate(string path, long bytes, bool cached, bool compressed)
    {
        var random = new Random(1);
        var stacks = Enumerable.Range(0, Keys).Select(_ => Stack(random)).ToArray();
        using var file = File.Create(path);
        var trace = new EtlWriter(file, Cpus, compressed, bufferLength: 64 << 10);
        trace.Interval();
        long samples = 0;
        long Now() => EtlWriter.Start + (samples * EtlWriter.Millisecond / Cpus);
        for (; trace.PlainBytes < bytes; samples++)
        {
            // A few stacks are common, and most are rare.
            var (cpu, key) = ((int)(samples % Cpus), (int)(Keys * Math.Pow(random.NextDouble(), 8)));
            trace.Sample(cpu, Now(), stacks[key][0], flags: key % 3);
            if (!cached)
            {
                trace.Stack(cpu, Now(), stacks[key]);
                continue;
            }

            trace.Key(cpu, Now(), Address(key));
            if (samples % 20 == 0)
            {
                var dropped = 2 * random.Next(Keys / 2);
                trace.Define(cpu, Now() + 2, Address(dropped), stacks[dropped]);
            }
        }

        for (var key = 0; cached && key < Keys; key++)
        {
            trace.Define(0, Now(), Address(key), stacks[key], id: 0x1824);
        }

        for (ulong driver = 0; driver < 200; driver++)
        {
            trace.Image(
                driver == 0 ? "ntoskrnl.exe" : $"driver{driver}.sys",
                FirstDriver + (driver * DriverSize),
                DriverSize,
                id: 0x1404
            );
        }

        trace.Finish();
        return samples;
    }

    private static ulong Address(int key) => 0xFFFF_A000_0000_0000 + ((ulong)key * 0x140);

    /// <summary>About 20 frames, which go from the kernel through some of a dozen layered drivers.</summary>
    private static ulong[] Stack(Random random) =>
        [
            .. from driver in Enumerable.Range(0, 13).Append(0)
            where driver is 0 or 12 || random.Next(2) == 0
            from frame in Enumerable.Range(0, random.Next(1, 5))
            select FirstDriver + ((ulong)driver * DriverSize) + ((ulong)random.Next(200) * 0x1F3),
        ];
}
