using NumaIo.Analysis.Figures;
using NumaIo.Model.Results;
using NumaIo.Store;

namespace NumaIo.Benchmarks;

/// <summary>IOPS of a traced run over IOPS of an untraced run, in turn the one before and the one after.</summary>
/// <remarks>It needs root and perf.</remarks>
internal static class TraceCost
{
    private const int Pairs = 8;

    public static IEnumerable<Figure> Measure(Bench bench)
    {
        var campaign = bench.Campaign(
            bench.Files(1, 64),
            "\"warmup\": 0, \"duration\": 2, \"repeats\": 1, \"trace\": true"
        );
        double? LogRatio(bool tracedFirst)
        {
            var folder = bench.NewFolder();
            bench.Run(bench.Linux.Command("run", campaign, "--out", folder));
            if (tracedFirst)
            {
                bench.Run(bench.Linux.Command("run", "--out", folder, "--repeats", "2"));
            }

            var record = new ResultsFolder(bench.At(folder)).Read();
            var traced = record.RunsFor(RunPurpose.Trace).Single();
            return traced.Counts
                ? Math.Log(traced.Iops()!.Value / record.Runs.Last().Iops()!.Value)
                : throw new InvalidOperationException(traced.Failure);
        }

        var logs = Estimate.Of(Enumerable.Range(0, Pairs).Select(pair => LogRatio(tracedFirst: pair % 2 == 1)))!;
        var (ratio, low, high) = (
            Math.Exp(logs.Mean),
            Math.Exp(logs.Mean - logs.Margin!.Value),
            Math.Exp(logs.High!.Value)
        );
        yield return new(
            "IOPS traced over untraced, fio and perf",
            $"{ratio:0.000}, 95% interval {low:0.000} to {high:0.000}, {Pairs} pairs",
            "at least 0.97",
            ratio >= 0.97
        );
    }
}
