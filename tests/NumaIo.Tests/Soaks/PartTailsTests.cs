using NumaIo.Analysis.Figures;
using NumaIo.Model.Metrics;

namespace NumaIo.Tests.Soaks;

public class PartTailsTests
{
    [Fact]
    public void Equal_parts_give_their_own_percentiles()
    {
        var part = Part(20_000_000, rank => rank);
        var whole = PartTails.Join([part, part, part])!;

        Assert.Equal(Tail.Percentiles, Tail.Percentiles.Select(rank => whole.All!.At(rank)!.Value));
        Assert.Equal((60_000_000, PercentileBasis.SoakParts), (whole.All!.Count, whole.Basis));
    }

    [Fact]
    public void The_worst_streams_percentile_stays_one()
    {
        var part = Part(1_000_000, rank => rank) with { Basis = PercentileBasis.WorstStream };
        Assert.Equal(PercentileBasis.WorstStream, PartTails.Join([part, part])!.Basis);
    }

    [Fact]
    public void One_bad_part_in_hundreds_moves_only_the_far_tail()
    {
        var whole = PartTails
            .Join([Part(1_000_000, rank => 1000 + rank), .. Enumerable.Repeat(Part(1_000_000, rank => rank), 499)])!
            .All!;

        Assert.InRange(whole.P99!.Value, 99, 99.9);
        Assert.InRange(whole.P9999!.Value, 1000, 1100);
        Assert.Null(whole.P999999);
    }

    [Theory]
    [InlineData(1)]
    [InlineData(2)]
    [InlineData(3)]
    public void The_figure_lies_between_the_true_percentile_and_the_worst_parts(int seed)
    {
        var random = new Random(seed);
        var parts = Enumerable
            .Range(0, 12)
            .Select(_ => (Scale: Math.Exp(4 * random.NextDouble()), Count: 10_000 * random.Next(1, 4)))
            .Select(part =>
                Enumerable
                    .Range(0, part.Count)
                    .Select(_ => part.Scale * -Math.Log(random.NextDouble()))
                    .Order()
                    .ToList()
            )
            .ToList();
        static double At(List<double> sorted, double rank) =>
            sorted[(int)Math.Ceiling(sorted.Count * (decimal)rank / 100) - 1];
        var all = parts.SelectMany(part => part).Order().ToList();

        var whole = PartTails
            .Join(parts.ConvertAll<Latencies?>(part => Part(part.Count, rank => At(part, rank))))!
            .All!;

        Assert.All([50, 90, 99, 99.9], rank =>
            Assert.InRange(whole.At(rank)!.Value, At(all, rank), parts.Max(part => At(part, rank)))
        );
    }

    private static Latencies Part(long count, Func<double, double> ms)
    {
        var tail = Tail.Of(count, mean: 1, ms(100), rank => ms(rank));
        return new(tail, null, tail);
    }
}
