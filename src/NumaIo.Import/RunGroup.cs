using NumaIo.Import.Readers;
using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Metrics;
using NumaIo.Model.Results;

namespace NumaIo.Import;

/// <summary>The reports that make one run of a point: a single one, or those that ran together.</summary>
public sealed class RunGroup
{
    // Reports of one window hold the same CPU table, and are written within moments of each other.
    private const double CpuDisagreementPoints = 5;
    private const double LateShare = 0.1;
    private const double LateSeconds = 2;

    private RunGroup(IReadOnlyList<(ImportedFile File, ImportedRun Run)> members)
    {
        Members = members;
        Runs = [.. members.Select(member => member.Run)];
    }

    public IReadOnlyList<ImportedRun> Runs { get; }

    public string Name => string.Join(", ", Runs.Select(run => run.Name));

    public string? Failure =>
        Runs.FirstOrDefault(run => run.Failure is not null) is { } failed
            ? (Runs.Count == 1 ? "" : failed.Name + ": ") + failed.Failure
            : null;

    /// <summary>Every report covers the whole machine, so one of them is taken and they are never added.</summary>
    public ImportedRun CpuWitness =>
        Runs.FirstOrDefault(run => run.Cpu is not null)
        ?? Runs.FirstOrDefault(run => run.Source.Cpu is not null)
        ?? Runs[0];

    public Measurement? Total =>
        Runs is [var only] ? only.Total
        : Runs.Any(run => run.Total is null) ? null
        : Sum([.. Runs.Select(run => run.Total!)]);

    internal IReadOnlyList<(ImportedFile File, ImportedRun Run)> Members { get; }

    internal LatencyHistogram? Latency => LatencyHistogram.OfAll(Runs.Select(run => run.Latency));

    internal MixedLatency? MixedLatency => MixedLatency.Of(Histogram(IoDirection.Read), Histogram(IoDirection.Write));

    internal WorkloadValues Workload =>
        WorkloadValues.Common([.. Runs.Where(run => run.Drives.Count > 0).Select(run => run.Source.Workload)]);

    public static IReadOnlyList<RunGroup> Apart(IReadOnlyList<ImportedFile> files) =>
        [.. files.SelectMany(file => file.Runs.Select(run => new RunGroup([(file, run)])))];

    /// <summary>The first runs of all files ran together, then the second, and so on.</summary>
    public static IReadOnlyList<RunGroup> Together(IReadOnlyList<ImportedFile> files, List<string> warnings)
    {
        if (files.FirstOrDefault(file => file.Runs.Count != files[0].Runs.Count) is { } odd)
        {
            throw Refusal(
                $"{files[0].Path} holds {files[0].Runs.Count} and {odd.Path} holds {odd.Runs.Count} runs, so they cannot be paired"
            );
        }

        var groups = Enumerable
            .Range(0, files[0].Runs.Count)
            .Select(position => new RunGroup([.. files.Select(file => (file, file.Runs[position]))]))
            .ToList();
        groups.ForEach(group => group.Check(warnings));
        return groups;
    }

    /// <summary>Runs that are known to have run together.</summary>
    internal static RunGroup Of(IEnumerable<ImportedRun> runs) =>
        new([.. runs.Select(run => (new ImportedFile(run.Source.File, [run]), run))]);

    /// <summary>The same runs, with more options in their workload.</summary>
    internal RunGroup With(List<string> options)
    {
        ImportedRun Amended(ImportedRun run)
        {
            var (workload, traits) = (run.Source.Workload, run.Source.Workload.Traits);
            workload = workload with { Traits = traits.WithOptions(traits.Options.Concat(options)) };
            return run with { Source = run.Source with { Workload = workload } };
        }

        return new([.. Members.Select(member => (member.File, Amended(member.Run)))]);
    }

    private static NumaIoException Refusal(string reason) =>
        new(
            "import-not-concurrent",
            $"Nothing was imported: {reason}. With --concurrent, name only files that ran at the same time, one for each drive."
        );

    private void Check(List<string> warnings)
    {
        var good = Runs.Where(run => run.Failure is null).ToList();
        if (
            good.Where((run, position) => good.Take(position).Any(earlier => earlier.Source.IsSameRun(run.Source)))
                .FirstOrDefault() is
            { } copy
        )
        {
            throw Refusal($"{copy.Name} is a copy of another of the files");
        }

        if (Runs.Select(run => run.Source.Host).OfType<string>().Distinct().ToList() is [var one, var other, ..])
        {
            throw Refusal($"the files come from different hosts, {one} and {other}");
        }

        if (
            Runs.SelectMany(run => run.Drives.Select(drive => RawDisks.Name(drive.Path)).OfType<string>().Distinct())
                .GroupBy(disk => disk)
                .FirstOrDefault(disk => disk.Count() > 1) is
            { } twice
        )
        {
            throw Refusal($"{twice.Count()} of the files measured the same disk, {twice.Key}");
        }

        if (good.Select(run => run.Source.Workload).Distinct().Count() > 1)
        {
            warnings.Add(
                $"{Name}: their workloads differ, so their sum mixes loads, and the drives are not held against each other."
            );
        }

        var apart = (good.Max(run => run.Source.ReportedAt) - good.Min(run => run.Source.ReportedAt))?.TotalSeconds;
        var seconds = good.Max(run => run.Total?.Seconds);
        if (apart > seconds + LateSeconds)
        {
            throw Refusal(
                FormattableString.Invariant(
                    $"the reports were written {apart:0} s apart and measured for {seconds:0} s, so they did not overlap"
                )
            );
        }

        if (
            apart > LateSeconds + (LateShare * seconds)
            || good.Min(run => run.Total?.Seconds) < (1 - LateShare) * seconds
            || good.Max(run => run.Source.Cpu?.Kernel) - good.Min(run => run.Source.Cpu?.Kernel) > CpuDisagreementPoints
        )
        {
            warnings.Add(
                $"{Name}: their times or CPU figures differ, so they may have overlapped only in part, and their sum may be too high."
            );
        }
    }

    private LatencyHistogram? Histogram(IoDirection direction) =>
        LatencyHistogram.OfAll(
            Runs.Select(run => LatencyHistogram.Of(direction, run.Latency, run.MixedLatency, [run.Total]))
        );

    private Measurement Sum(List<Measurement> parts)
    {
        double? All(Func<Measurement, double?> part) => parts.Aggregate((double?)0, (sum, one) => sum + part(one));
        var iops = parts.Sum(part => part.Iops);
        var mean = iops > 0 ? All(part => part.MeanLatencyMs * part.Iops) / iops : null;
        return new()
        {
            Seconds = parts.Min(part => part.Seconds),
            Iops = iops,
            ReadIops = All(part => part.ReadIops),
            WriteIops = All(part => part.WriteIops),
            MibPerSecond = All(part => part.MibPerSecond),
            MeanLatencyMs = mean,
            P99LatencyMs = Latency?.PercentileMs(99),
            LatencyMs = Latencies
                .Merge(parts.Select(part => part.LatencyMs), PercentileBasis.WorstDrive, direction =>
                    Histogram(direction) is { } merged ? merged.PercentileMs : null
                )
                ?.WithMean(mean),
            IopsSeries =
            [
                .. Enumerable
                    .Range(0, parts.Min(part => part.IopsSeries.Count))
                    .Select(second => parts.Sum(part => part.IopsSeries[second])),
            ],
        };
    }
}
