using NumaIo.Analysis.Figures;
using NumaIo.Model.Metrics;
using NumaIo.Model.Points;
using NumaIo.Model.Results;

namespace NumaIo.Planning.Searching;

/// <summary>The runs of one search by setting, and how noisy they are.</summary>
internal sealed class Samples
{
    // Until settings have been repeated, noise is taken to be this, with the weight of two repeats.
    private const double AssumedNoise = 0.03;
    private const int AssumedRepeats = 2;

    private const int FailuresToLeaveOut = 2;

    private readonly ILookup<Setting, (double Iops, double P99Ms)> _counted;
    private readonly ILookup<Setting, RunStep> _failed;

    public Samples(IReadOnlyList<RunStep> runs)
    {
        // An unknown latency is not known to be within any limit.
        _counted = runs.Where(run => run.Counts)
            .ToLookup(
                run => Setting.Of(run.Point),
                run => (run.Iops() ?? 0, run.Figure(MetricTable.P99) ?? double.MaxValue)
            );
        _failed = runs.Where(run => !run.Counts).ToLookup(run => Setting.Of(run.Point));
        var squares = Tried.Where(setting => Iops(setting) > 0).Sum(Squares);
        var freedom = Tried.Sum(setting => Count(setting) - 1);
        Noise = Math.Sqrt((squares + (AssumedRepeats * AssumedNoise * AssumedNoise)) / (freedom + AssumedRepeats));
    }

    /// <summary>The standard deviation of one run, as a share of its mean, pooled over the settings.</summary>
    public double Noise { get; }

    /// <summary>The settings with a run that counts.</summary>
    public IEnumerable<Setting> Tried => _counted.Select(runs => runs.Key);

    public int Count(Setting setting) => _counted[setting].Count();

    public bool KeepsFailing(Setting setting) => _failed[setting].Count() >= FailuresToLeaveOut;

    public double Iops(Setting setting) => _counted[setting].Average(run => run.Iops);

    public double P99Ms(Setting setting) => _counted[setting].Average(run => run.P99Ms);

    public (double Iops, double P99Ms) First(Setting setting) => _counted[setting].First();

    /// <summary>The standard error of the ratio of two means of so many runs.</summary>
    public double Error(int runs, int otherRuns) => Noise * Math.Sqrt((1.0 / runs) + (1.0 / otherRuns));

    private double Squares(Setting setting)
    {
        var mean = Iops(setting);
        return _counted[setting].Sum(run => Math.Pow((run.Iops / mean) - 1, 2));
    }
}
