using NumaIo.Model.Metrics;
using NumaIo.Model.Results;

namespace NumaIo.Tests.Stalls;

/// <summary>Made-up series and runs with a stall in them.</summary>
internal static class Frozen
{
    public static double[] Even(double iops, int seconds) => [.. Enumerable.Repeat(iops, seconds)];

    public static double[] Freeze(this IEnumerable<double> series, double start, double seconds) =>
        [
            .. series.Select(
                (iops, second) =>
                    iops * (1 - Math.Max(0, Math.Min(second + 1, start + seconds) - Math.Max(second, start)))
            ),
        ];

    /// <param name="positions">The drives that freeze.</param>
    public static RunStep Freeze(this RunStep run, double start, double seconds, params int[] positions) =>
        positions.Aggregate(run, (changed, position) =>
            changed.WithSeries(position, changed.Drives[position].Measurement!.IopsSeries.Freeze(start, seconds))
        );

    public static RunStep WithSeries(this RunStep run, int position, double[] series) =>
        run.WithDrive(position, drive =>
            drive with
            {
                Measurement = drive.Measurement! with { Iops = series.Average(), IopsSeries = series },
            }
        );

    public static RunStep WithDrive(this RunStep run, int position, Func<DriveResult, DriveResult> change) =>
        run with
        {
            Drives = [.. run.Drives.Select((drive, at) => at == position ? change(drive) : drive)],
        };

    public static Measurement Measured(double[] series) => new() { Iops = series.Average(), IopsSeries = series };

    /// <summary>Parts of an hour with 2% noise, five seconds apart.</summary>
    public static RunStep[] Soak(int drives, int hours)
    {
        var machine = Synthetic.Machine(cores: 128, drives: drives);
        var point = Synthetic.Point(machine, drives);
        var began = new DateTimeOffset(2026, 3, 1, 0, 0, 0, TimeSpan.Zero);
        var random = new Random(1);
        double[] Noisy() => [.. Even(500e3, 3600).Select(iops => iops * (0.98 + (0.04 * random.NextDouble())))];
        RunStep Part(int hour) =>
            Enumerable
                .Range(0, drives)
                .Aggregate(
                    Synthetic.Run(machine, point, _ => 500e3, seconds: 3600) with
                    {
                        Part = new(hour + 1, 3600, began.AddSeconds(hour * 3605)),
                    },
                    (run, position) => run.WithSeries(position, Noisy())
                );
        return [.. Enumerable.Range(0, hours).Select(Part)];
    }
}
