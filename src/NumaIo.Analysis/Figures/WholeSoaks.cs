using NumaIo.Model.Health;
using NumaIo.Model.Metrics;
using NumaIo.Model.Results;

namespace NumaIo.Analysis.Figures;

/// <summary>Joins the parts of each soak into one run, so that nothing takes them for repeats.</summary>
internal static class WholeSoaks
{
    /// <summary>The runs of one point, with each soak as one run that counts. Its failed parts stay, as failed runs.</summary>
    public static List<RunStep> Join(IReadOnlyList<RunStep> runs) =>
        [
            .. runs.Where(run => run.Part is null || !run.Counts),
            .. runs.Where(run => run.Part is not null)
                .GroupBy(part => part.Repeat)
                .Where(parts => parts.Any(part => part.Counts))
                .Select(parts => Whole(new Soak([.. parts]))),
        ];

    private static RunStep Whole(Soak soak)
    {
        var parts = soak.Measured.Select(one => one.Part).ToList();
        var logs = soak.Parts.Select(part => part.SystemLog).OfType<SystemLog>().ToList();
        return parts.First(part => part.Counts) with
        {
            Part = null,
            Soak = soak,
            Point = parts[^1].Point,
            StartedAt = parts[0].StartedAt,
            Drives = [.. parts[0].Drives.Select((_, position) => Drive(soak, position))],
            Cpu = MeanCpu(parts.Select(part => part.Cpu)),
            EngineCpu = MeanCpu(parts.Select(part => part.EngineCpu)),
            Latency = LatencyHistogram.OfAll(parts.Select(part => part.Latency)),
            MixedLatency = MixedLatency.Of(
                LatencyHistogram.OfAll(parts.Select(part => part.MixedLatency?.Read)),
                LatencyHistogram.OfAll(parts.Select(part => part.MixedLatency?.Write))
            ),
            SystemLog =
                logs.Count == 0
                    ? null
                    : new(
                        SystemEvent.Fold(logs.SelectMany(log => log.Events)),
                        logs.Find(log => log.Unknown is not null)?.Unknown
                    ),
        };
    }

    // A drive that was measured in a part keeps that part when another drive failed in it, or the fault would hide its stalls.
    private static DriveResult Drive(Soak soak, int position)
    {
        var all = soak.Parts.Select(part => part.Drives[position]).ToList();
        var measured = all.FindAll(drive => drive.Measurement is not null);
        return new(all[0].Key, Together(measured.ConvertAll(drive => drive.Measurement!), soak.IopsSeries(position)))
        {
            State = measured.Select(drive => drive.State).OrderBy(state => state == DriveState.Steady).FirstOrDefault(),
            HealthBefore = all[0].HealthBefore,
            HealthAfter = all.FindLast(drive => drive.HealthAfter is not null)?.HealthAfter,
            HealthDuring = [.. soak.Measured.SelectMany(one => Health(one.Part, position, one.Second))],
        };
    }

    private static IEnumerable<TimedHealth> Health(RunStep part, int position, int first)
    {
        var drive = part.Drives[position];
        var during = (drive.HealthDuring ?? []).Select(reading => reading with { Second = first + reading.Second });
        return drive.HealthAfter?.Log is { } after ? during.Append(new(first + Soak.SecondsOf(part), after)) : during;
    }

    private static Measurement? Together(List<Measurement> parts, double[] series)
    {
        if (parts.Count == 0)
        {
            return null;
        }

        double? Sum(Func<Measurement, double?> figure) =>
            parts.Aggregate((double?)0, (sum, part) => sum + figure(part));
        double? Worst(Func<Measurement, double?> figure) => Sum(figure) is null ? null : parts.Max(figure);
        var seconds = Sum(part => part.Seconds);
        double? OverTime(Func<Measurement, double?> rate) => Sum(part => rate(part) * part.Seconds) / seconds;
        var iops = OverTime(part => part.Iops) ?? parts.Average(part => part.Iops);
        var latencies = PartTails.Join(parts.ConvertAll(part => part.LatencyMs));
        return parts[0] with
        {
            Seconds = seconds,
            Iops = iops,
            ReadIops = OverTime(part => part.ReadIops),
            WriteIops = OverTime(part => part.WriteIops),
            MibPerSecond = OverTime(part => part.MibPerSecond),
            EngineCpus = OverTime(part => part.EngineCpus),
            MeanLatencyMs = OverTime(part => part.MeanLatencyMs * part.Iops) / iops,
            LatencyMs = latencies,
            P50LatencyMs = latencies?.All?.P50 ?? Worst(part => part.P50LatencyMs),
            P99LatencyMs = latencies?.All?.P99 ?? Worst(part => part.P99LatencyMs),
            P999LatencyMs = latencies?.All?.P999 ?? Worst(part => part.P999LatencyMs),
            MaxLatencyMs = Worst(part => part.MaxLatencyMs),
            LatencyUnknown = parts.Find(part => part.LatencyUnknown is not null)?.LatencyUnknown,
            IopsSeries = series,
        };
    }

    // Parts are of one length, to a second.
    private static List<CpuUsage>? MeanCpu(IEnumerable<IReadOnlyList<CpuUsage>?> parts) =>
        PointSummariser.MeanCpuUsage(parts) is [_, ..] mean ? mean : null;
}
