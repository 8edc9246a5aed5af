using NumaIo.Engines.DiskSpd;
using NumaIo.Engines.Fio;
using NumaIo.Import.Readers;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Metrics;
using NumaIo.Model.Results;
using NumaIo.Store;

namespace NumaIo.Import;

/// <summary>Release 1.0 stored no latencies by direction, so they are read from the output that its steps kept. Nothing is written.</summary>
public sealed class KeptLatencies
{
    private const double Rounding = 0.002;

    private readonly ResultsFolder _folder;
    private readonly CampaignRecord _record;

    private KeptLatencies(ResultsFolder folder, CampaignRecord record) => (_folder, _record) = (folder, record);

    /// <summary>A run whose output is missing or damaged stays as it is.</summary>
    public static CampaignRecord AddTo(CampaignRecord record, ResultsFolder folder)
    {
        if (!record.Runs.Any(Lacks))
        {
            return record;
        }

        var kept = new KeptLatencies(folder, record);
        return record with
        {
            Steps =
            [
                .. record
                    .Steps.AsParallel()
                    .AsOrdered()
                    .Select(step => step is RunStep run && Lacks(run) ? kept.Filled(run) : step),
            ],
        };
    }

    private static bool Lacks(RunStep run) =>
        run is { Counts: true, Purpose: RunPurpose.Campaign }
        && run.Drives.Select(drive => drive.Measurement)
            .Append(run.Imported?.Total)
            .Any(measured =>
                measured is { LatencyMs: null }
                && (measured.MeanLatencyMs ?? measured.MaxLatencyMs ?? measured.P99LatencyMs) is not null
            );

    private RunStep Filled(RunStep run) =>
        run.Imported is not null ? Imported(run, run.Imported)
        : _record.BootOf(run)?.Engine?.Kind == EngineKind.Fio ? Fio(run)
        : DiskSpd(run);

    private RunStep DiskSpd(RunStep run) =>
        WithDrives(run, (drive, position) =>
            drive.Measurement is { Seconds: { } seconds } stored
            && Read(run, position, path => DiskSpdLatency.Find(File.ReadLines(path))) is { } table
                ? table.ApplyTo(
                    stored,
                    Math.Round(stored.Iops * seconds),
                    Count(stored.ReadIops * seconds),
                    Count(stored.WriteIops * seconds)
                )
                : null
        );

    private RunStep Fio(RunStep run)
    {
        if (Read(run, 0, path => FioJsonReader.Read(File.ReadAllText(path))) is not [.., var report])
        {
            return run;
        }

        var jobs = run
            .Drives.Select((_, position) => report.Jobs.FirstOrDefault(job => job.Name == FioEngine.JobName(position)))
            .ToList();
        return WithDrives(run, (_, position) => jobs[position]?.Measure()) with
        {
            MixedLatency = jobs.Contains(null) ? null : FioLatency.Of([.. jobs.OfType<FioJob>()]).MixedHistograms(),
        };
    }

    private RunStep Imported(RunStep run, ImportOrigin origin)
    {
        var runs = origin.Sources.Select((source, position) => Reread(run, source, position)).ToList();
        if (runs.Count == 0 || runs.Contains(null))
        {
            return run;
        }

        var group = RunGroup.Of(runs.OfType<ImportedRun>());
        var drives = ImportedPoints
            .Keys(group)
            .Zip(group.Runs.SelectMany(one => one.Drives))
            .ToLookup(drive => drive.First, drive => drive.Second.Measurement);
        return WithDrives(run, (drive, _) =>
            run.Drives.Count == 1 ? group.Total : drives[drive.Key].FirstOrDefault()
        ) with
        {
            MixedLatency = group.MixedLatency,
            Imported = origin with { Total = Filled(origin.Total, group.Total) },
        };
    }

    // Release 1.0 took other targets and options from some of fio's reports. Its rate and mean latency still tell the run.
    private ImportedRun? Reread(RunStep run, ImportSource source, int position)
    {
        static bool Near(double? one, double? other) => one == other || (one / other) - 1 is > -Rounding and < Rounding;
        var runs = Read(run, position, path => ReportFile.Read(source.File, File.ReadAllBytes(path))) ?? [];
        return runs.FirstOrDefault(one => source.IsSameRun(one.Source))
            ?? runs.FirstOrDefault(one =>
                Near(one.Source.Iops, source.Iops) && Near(one.Source.MeanLatencyMs, source.MeanLatencyMs)
            );
    }

    private T? Read<T>(RunStep run, int position, Func<string, T> read)
        where T : class
    {
        try
        {
            return _folder.OutputPath(run, position) is { } path ? read(path) : null;
        }
        catch (Exception failure)
            when (failure is FormatException or OverflowException or IOException or UnauthorizedAccessException)
        {
            return null;
        }
    }

    private static RunStep WithDrives(RunStep run, Func<DriveResult, int, Measurement?> reread) =>
        run with
        {
            Drives =
            [
                .. run.Drives.Select(
                    (drive, position) => drive with { Measurement = Filled(drive.Measurement, reread(drive, position)) }
                ),
            ],
        };

    // Kept output has no checksum, so it is trusted only where it still gives the figures that the record holds.
    private static Measurement? Filled(Measurement? stored, Measurement? reread)
    {
        static bool Agree(double? one, double? other) => one is null || other is null || one == other;
        return
            stored is { LatencyMs: null }
            && reread?.LatencyMs is { } latencies
            && Agree(stored.P50LatencyMs, reread.P50LatencyMs)
            && Agree(stored.P99LatencyMs, reread.P99LatencyMs)
            && Agree(stored.P999LatencyMs, reread.P999LatencyMs)
            && Agree(stored.MaxLatencyMs, reread.MaxLatencyMs)
            ? stored with
            {
                LatencyMs = latencies.WithMean(stored.MeanLatencyMs),

                // Nor did it store the series of each target of one DiskSpd process.
                IopsSeries = stored.IopsSeries.Count > 0 ? stored.IopsSeries : reread.IopsSeries,
            }
            : stored;
    }

    private static double? Count(double? ios) => ios is null ? null : Math.Round(ios.Value);
}
