using MathNet.Numerics.Distributions;
using NumaIo.Analysis;
using NumaIo.Analysis.Comparing;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Metrics;
using NumaIo.Model.Points;
using Xunit.Abstractions;

namespace NumaIo.Tests.Comparing;

/// <summary>Whole comparisons of synthetic systems with seeded, normally distributed noise.</summary>
public class SimulationTests(ITestOutputHelper output)
{
    private static readonly Point Template = Synthetic.Point(Synthetic.Machine(), 1);
    private static readonly CampaignAnalysis Empty = CampaignAnalysis.Of(
        Synthetic.Record(Synthetic.Machine()) with
        {
            Boots = [],
        }
    );

    [Theory]
    [InlineData(1, 0.02, 0.02, 3, 3)]
    [InlineData(4, 0.02, 0.02, 3, 3)]
    [InlineData(24, 0.02, 0.02, 3, 3)]
    [InlineData(1, 0.10, 0.10, 3, 3)]
    [InlineData(1, 0.01, 0.03, 3, 3)]
    [InlineData(24, 0.01, 0.03, 3, 3)]
    [InlineData(8, 0.03, 0.01, 2, 6)]
    public void Equal_systems_are_called_different_at_most_5_percent_of_the_time(
        int points,
        double baseNoise,
        double newNoise,
        int baseRepeats,
        int newRepeats
    )
    {
        var share = Share(4000 / (int)Math.Sqrt(points), random =>
            Comparison
                .Of(
                    Server(random, points, 1, baseNoise, baseRepeats),
                    Server(random, points, 1, newNoise, newRepeats),
                    Limits.Default
                )
                .Different
        );
        Assert.InRange(share, 0, 0.05);
    }

    [Fact]
    public void A_10_percent_drop_at_2_percent_noise_is_caught_at_least_90_percent_of_the_time() =>
        Assert.InRange(Share(4000, random => Drop(random).Verdict == ComparisonVerdict.Regression), 0.9, 1);

    [Fact]
    public void The_interval_holds_the_true_change_at_least_95_percent_of_the_time() =>
        Assert.InRange(
            Share(4000, random => Drop(random).Points[0].Iops is { LowPercent: <= -10, HighPercent: >= -10 }),
            0.95,
            0.99
        );

    private static Comparison Drop(Random random) =>
        Comparison.Of(Server(random, 1, 1, 0.02, 3), Server(random, 1, 0.9, 0.02, 3), Limits.Default);

    private static CampaignAnalysis Server(Random random, int points, double speed, double noise, int repeats) =>
        Empty with
        {
            Points =
            [
                .. Enumerable
                    .Range(1, points)
                    .Select(number => new PointSummary
                    {
                        Point = Template with { Id = $"point{number}" },
                        Runs =
                        [
                            new()
                            {
                                Point = Template,
                                Repeat = 1,
                                Drives = [],
                            },
                        ],
                        FailedRuns = [],
                        Drives = [],
                        Figures = MetricTable.OfRuns.ToDictionary(
                            metric => metric,
                            metric =>
                                (
                                    metric == MetricTable.Iops
                                        ? Estimate.Of(
                                            Normal
                                                .Samples(random, 500_000 * speed, 500_000 * speed * noise)
                                                .Take(repeats)
                                                .Cast<double?>()
                                        )
                                        : null,
                                    (PercentileBasis?)null
                                )
                        ),
                    }),
            ],
        };

    private double Share(int trials, Func<Random, bool> happens)
    {
        var random = new Random(4);
        var share = Enumerable.Range(0, trials).Count(_ => happens(random)) / (double)trials;
        output.WriteLine($"{share:P1} of {trials}");
        return share;
    }
}
