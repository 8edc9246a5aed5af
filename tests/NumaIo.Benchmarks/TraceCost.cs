using NumaIo.Analysis.Figures;
using NumaIo.Model.Results;
using NumaIo.Store;

namespace NumaIo.Benchmarks;

/// <summary>IOPS of a traced run over IOPS of the untraced run just before it. It needs root and perf.</summary>
internal static class TraceCost
{
    private const int Pairs = 7;

    public static IEnumerable<Figure> Measure(Bench bench)
    {
        var campaign = bench.Campaign(
            bench.Files(1, 64),
            "\"warmup\": 0, \"duration\": 2, \"repeats\": 1, \"trace\": true"
        );
        double? LogRatio()
        {
            var folder = bench.NewFolder();
            bench.Run(bench.Linux.Command("run", campaign, "--out", folder));
            var record = new ResultsFolder(bench.At(folder)).Read();
            var traced = record.RunsFor(RunPurpose.Trace).Single();
            return traced.Counts
                ? Math.Log(traced.Iops()!.Value / record.Runs.Single().Iops()!.Value)
                : throw new InvalidOperationException(traced.Failure);
        }

        var logs = Estimate.Of(Enumerable.Range(0, Pairs).Select(_ => LogRatio()))!;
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
