using NumaIo.Engines;
using NumaIo.Engines.Locating;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Health;
using NumaIo.Model.Metrics;
using NumaIo.Model.Points;
using NumaIo.Model.Results;

namespace NumaIo.Tests.Reports;

/// <summary>Gives made-up runs all that real ones have: noise by the second, tails, health and commands.</summary>
internal sealed class SampleRuns(int seed)
{
    private const int Seconds = 60;

    private static readonly IEngine Engine = EngineLocator.ForPlanning(EngineKind.Diskspd, null);

    private readonly Random _random = new(seed);

    public double Noisy(double value, double by = 0.01) => value * (1 + (by * ((2 * _random.NextDouble()) - 1)));

    /// <summary>Keeps each drive's IOPS.</summary>
    public RunStep Filled(RunStep run)
    {
        var load = new Load
        {
            Workload = run.Point.Workload,
            Drives = run.Point.Drives,
            WarmupSeconds = 10,
            DurationSeconds = Seconds,
            Seed = run.Repeat,
        };
        return run with
        {
            Drives = [.. run.Drives.Select((drive, position) => Filled(drive, run.Point, position))],
            Cpu = [.. run.Cpu!.Select(cpu => cpu with { Kernel = Math.Min(100 - cpu.User, Noisy(cpu.Kernel, 0.04)) })],
            SystemLog = new([]),
            Launches = [.. Engine.Commands(load).Select(command => new Launch(command, 0, ""))],
        };
    }

    private DriveResult Filled(DriveResult drive, Point point, int position)
    {
        var plain = Synthetic.Measurement(point.Workload, drive.Measurement!.Iops, Seconds);
        var mean = plain.MeanLatencyMs!.Value;
        var tail = Tail.Of((long)(plain.Iops * Seconds), mean, Noisy(4 + (9 * mean), 0.2), rank =>
            Noisy(mean * (0.65 - Math.Log10(1 - (rank / 100))), 0.03)
        );
        var health = new HealthLog
        {
            TemperatureCelsius = 41 + position,
            AvailableSpare = 100,
            PercentUsed = 1,
        };
        return drive with
        {
            Measurement = plain with
            {
                IopsSeries = [.. plain.IopsSeries.Select(iops => Math.Round(Noisy(iops, 0.02)))],
                LatencyMs = point.Workload.Writes ? new(null, null, tail) : new(tail, null, tail),
                P50LatencyMs = tail.P50,
                P99LatencyMs = tail.P99,
                P999LatencyMs = tail.P999,
                MaxLatencyMs = tail.Max,
            },
            HealthBefore = new(health),
            HealthAfter = new(health),
        };
    }
}
