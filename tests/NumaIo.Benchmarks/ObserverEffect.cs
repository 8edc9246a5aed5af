using NumaIo.Analysis.Figures;

namespace NumaIo.Benchmarks;

/// <summary>IOPS through NumaIo over IOPS of the planned command run by hand, in pairs whose order alternates.</summary>
internal static class ObserverEffect
{
    private const int Pairs = 10;

    public static IEnumerable<Figure> Measure(Bench bench)
    {
        var campaign = bench.Campaign(bench.Files(1, 64), "\"warmup\": 1, \"duration\": 2, \"repeats\": 1");
        foreach (var build in bench.Builds)
        {
            var command = bench.ByHand(build, campaign)[0];
            double Through() => (double)bench.Json(build.Command("run", campaign, "--out", bench.NewFolder(), "--json"))["points"]![0]!["iops"]!;
            double ByHand()
            {
                File.WriteAllText(bench.At("by-hand.txt"), bench.Run(command));
                return (double)bench.Json(bench.Linux.Command("import", "by-hand.txt", "--json"))["runs"]![0]!["iops"]!;
            }

            var logs = Estimate.Of(Enumerable.Range(0, Pairs).Select(pair => (double?)(pair % 2 == 0 ? Math.Log(Through() / ByHand()) : -Math.Log(ByHand() / Through()))))!;
            yield return new(
                $"IOPS through NumaIo over by hand, {build.Name}",
                $"{Math.Exp(logs.Mean):0.000}, 95% interval {Math.Exp(logs.Low!.Value):0.000} to {Math.Exp(logs.High!.Value):0.000}, {Pairs} pairs",
                "the interval holds 1",
                logs.Low <= 0 && logs.High >= 0);
        }
    }
}
