namespace NumaIo.Tests.Tuning;

/// <summary>A synthetic drive and its host. It shares no code with the search, and knows the truth about every setting.</summary>
internal sealed class SimulatedDrive
{
    private const double Ceiling = 1_000_000;

    private readonly Random _random;

    public SimulatedDrive(int seed)
    {
        _random = new(seed);
        Noise = 0.01 + (0.04 * _random.NextDouble());
        Knee = Between(4, 400);
        KneeSharpness = Between(2, 10);
        CoresToSaturate = Between(0.5, 14);
        CpuSharpness = Between(4, 30);
        LossPerSpareThread = _random.NextDouble() < 0.3 ? 0.015 * _random.NextDouble() : 0;
        LossPerDoubling = _random.NextDouble() < 0.3 ? 0.03 * _random.NextDouble() : 0;
        LatencyLimitMs = Math.Max(2000 * Knee / Ceiling * Between(0.7, 4), 1.5 * P99Ms(1, 1));
    }

    public static IEnumerable<(int Threads, int Depth)> Grid =>
        from threads in Enumerable.Range(1, 16)
        from power in Enumerable.Range(0, 9)
        select (threads, 1 << power);

    /// <summary>The standard deviation of one run, as a share.</summary>
    public double Noise { get; init; }

    /// <summary>The I/Os in flight at which the drive fills up.</summary>
    public double Knee { get; init; }

    public double KneeSharpness { get; init; }

    public double CoresToSaturate { get; init; }

    public double CpuSharpness { get; init; }

    public double LossPerSpareThread { get; init; }

    /// <summary>For each doubling of the I/Os in flight, beyond four times the knee.</summary>
    public double LossPerDoubling { get; init; }

    /// <summary>A limit near the knee, as a user might set.</summary>
    public double LatencyLimitMs { get; }

    public static SimulatedDrive Exact(double knee, double cores) =>
        new(1)
        {
            Noise = 0,
            Knee = knee,
            KneeSharpness = 50,
            CoresToSaturate = cores,
            CpuSharpness = 50,
            LossPerSpareThread = 0,
            LossPerDoubling = 0,
        };

    public double Iops(int threads, int depth)
    {
        var load = threads * depth / Knee;
        var share = Lesser(Lesser(load, 1, KneeSharpness), threads / CoresToSaturate, CpuSharpness);
        var contention = 1 + (LossPerSpareThread * Math.Max(0, threads - CoresToSaturate));
        return Ceiling * share / contention / (1 + (LossPerDoubling * Math.Max(0, Math.Log2(load / 4))));
    }

    public double P99Ms(int threads, int depth) => 2000.0 * threads * depth / Iops(threads, depth);

    public double Noisy(double value) =>
        value
        * (
            1 + (Noise * Math.Sqrt(-2 * Math.Log(1 - _random.NextDouble())) * Math.Cos(Math.Tau * _random.NextDouble()))
        );

    private static double Lesser(double one, double other, double sharpness) =>
        Math.Pow(Math.Pow(one, -sharpness) + Math.Pow(other, -sharpness), -1 / sharpness);

    private double Between(double least, double most) => least * Math.Pow(most / least, _random.NextDouble());
}
