// Started by scripts/benchmark.sh, from the root of the checkout, with the folder that holds the published builds.
using NumaIo.Benchmarks;

var benchmarks = new Dictionary<string, Func<Bench, IEnumerable<Figure>>>
{
    ["overhead"] = OwnCpu.Measure,
    ["observer"] = ObserverEffect.Measure,
    ["start"] = StartSpread.Measure,
    ["gap"] = GapBetweenRuns.Measure,
    ["import"] = ImportSpeed.Measure,
    ["trace"] = TraceSpeed.Measure,
    ["trace-cost"] = TraceCost.Measure,
    ["scale"] = Scale.Measure,
    ["soak"] = SoakReport.Measure,
    ["memory"] = MemoryBandwidth.Measure,
};
var chosen = args.Length > 1 ? args[1..] : [.. benchmarks.Keys];
if (chosen.Except(benchmarks.Keys).FirstOrDefault() is { } unknown)
{
    Console.Error.WriteLine($"There is no benchmark '{unknown}'. Choose from: {string.Join(' ', benchmarks.Keys)}");
    return 2;
}

var missed = 0;
foreach (var name in chosen)
{
    using var bench = new Bench(args[0]);
    foreach (var figure in benchmarks[name](bench))
    {
        Console.WriteLine(
            $"{(figure.Met ? "met   " : "MISSED")}  {figure.What}: {figure.Value} (target: {figure.Target})"
        );
        missed += figure.Met ? 0 : 1;
    }
}

return missed == 0 ? 0 : 1;
