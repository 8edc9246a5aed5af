using NumaIo.Model.Points;
using Xunit.Abstractions;

namespace NumaIo.Tests.Tuning;

public class TuningSimulationTests(ITestOutputHelper output)
{
    private const int Drives = 300;

    // The grid at its smallest: threads too in powers of two, with the campaign's three repeats. Every run is equally long.
    private const int GridRuns = 5 * 9 * 3;

    [Fact]
    public void It_reaches_its_target_within_2_percent_in_a_quarter_of_the_time_of_the_grid()
    {
        var (reached, fewestCores, runs) = Simulate(withinLatency: false, target: 0.95);

        Assert.InRange(reached, 0.95, 1);
        Assert.InRange(fewestCores, 0.92, 1);
        Assert.InRange(runs, 1, GridRuns / 4.0);
    }

    [Fact]
    public void Within_a_latency_limit_it_finds_nearly_the_most_IOPS()
    {
        var (reached, fewestCores, _) = Simulate(withinLatency: true, target: 0.98);

        Assert.InRange(reached, 0.85, 1);
        Assert.InRange(fewestCores, 0.9, 1);
    }

    private (double Reached, double FewestCores, double Runs) Simulate(bool withinLatency, double target)
    {
        var start = Tuned.Start(new() { Target = $"{100 * target}" });
        List<(bool Reached, bool FewestCores, bool Cheapest, int Runs)> cases = [];
        foreach (var drive in Enumerable.Range(Effort.Seed * Drives, Drives).Select(seed => new SimulatedDrive(seed)))
        {
            double? limit = withinLatency ? drive.LatencyLimitMs : null;
            var campaign = start.Campaign with { Tuning = start.Campaign.Tuning! with { MaxP99Ms = limit } };
            var tuned = new Tuned(start with { Campaign = campaign }, drive).Go();
            var truth = SimulatedDrive
                .Grid.Where(cell => !(drive.P99Ms(cell.Threads, cell.Depth) > limit))
                .ToDictionary(cell => cell, cell => drive.Iops(cell.Threads, cell.Depth));
            var peak = truth.Values.Max();
            var ample = truth.Where(cell => cell.Value >= Math.Min(1, target + 0.02) * peak).Min(cell => cell.Key);
            if (tuned.Result.Best is not { } best)
            {
                cases.Add((false, false, false, tuned.Runs));
                continue;
            }

            var (threads, depth) = Setting.Of(best.Point);
            var reached =
                drive.Iops(threads, depth) >= (target - 0.02) * peak && !(drive.P99Ms(threads, depth) > 1.02 * limit);
            cases.Add((reached, threads <= ample.Threads, (threads, depth).CompareTo(ample) <= 0, tuned.Runs));
        }

        Assert.InRange(cases.Max(one => one.Runs), 1, SimulatedDrive.Grid.Count() * 3 / 4);
        var shares = (
            cases.Count(one => one.Reached) / (double)Drives,
            cases.Count(one => one.FewestCores) / (double)Drives,
            cases.Average(one => one.Runs)
        );
        output.WriteLine(
            $"Of {Drives}: reached {cases.Count(one => one.Reached)}, no spare core {cases.Count(one => one.FewestCores)}, "
                + $"both {cases.Count(one => one is { Reached: true, FewestCores: true })}, and no spare depth {cases.Count(one => one is { Reached: true, Cheapest: true })}. "
                + $"Runs: mean {shares.Item3:0.0}, most {cases.Max(one => one.Runs)}, over a quarter of the grid in {cases.Count(one => one.Runs > GridRuns / 4.0)}."
        );
        return shares;
    }
}
