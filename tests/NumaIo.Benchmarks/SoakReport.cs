using NumaIo.Tests.Support;

namespace NumaIo.Benchmarks;

/// <summary><c>report</c> and <c>results --by second</c> on a synthetic 72-hour soak of 24 drives, with one stall of 2 s.</summary>
internal static class SoakReport
{
    public static IEnumerable<Figure> Measure(Bench bench)
    {
        var folder = bench.NewFolder();
        new SyntheticSoak(drives: 24, hours: 72).Write(bench.At(folder));

        var (seconds, peak) = bench.TimeAndPeak(bench.Linux.Command("report", folder));
        var report = bench.At($"{folder}/report.html");
        var megabytes = new FileInfo(report).Length / 1e6;
        var marked = File.ReadAllText(report).Contains("2 s stall: S3", StringComparison.Ordinal);
        yield return new("Peak memory of a soak's report", $"{peak:0} MB, in {seconds:0.0} s", "under 500", peak < 500);
        yield return new("Size of a soak's report", $"{megabytes:0.0} MB", "under 15", megabytes < 15);
        yield return new("Its one stall", marked ? "marked in the chart" : "not marked", "marked", marked);

        (seconds, peak) = bench.TimeAndPeak(
            bench.Linux.Command("results", folder, "--csv", "seconds.csv", "--by", "second")
        );
        var written = new FileInfo(bench.At("seconds.csv")).Length / 1e6;
        yield return new(
            "Peak memory of a soak's seconds as CSV",
            $"{peak:0} MB, for {written:0} MB in {seconds:0} s",
            "under 500",
            peak < 500
        );
    }
}
