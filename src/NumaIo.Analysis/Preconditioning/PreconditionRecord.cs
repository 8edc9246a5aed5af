using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;

namespace NumaIo.Analysis.Preconditioning;

/// <summary>One drive's rounds of one workload, with nothing in between that made them start over.</summary>
/// <param name="FirstStep">The number of the step that it began in.</param>
public sealed record RoundSeries(string Key, Workload Workload, int FirstStep, IReadOnlyList<double> Iops, string? Failure, int MaxRounds)
{
    public int? SteadyAfter => SteadyState.ReachedAfter([.. Iops.Take(MaxRounds)]);

    /// <summary>The five rounds that decided it, or else the last five.</summary>
    public SteadyState? Window => SteadyState.Of(Iops.Take(SteadyAfter ?? MaxRounds));

    public DriveState State => Failure is not null ? DriveState.Filled
        : SteadyAfter is not null ? DriveState.Steady
        : Iops.Count >= MaxRounds ? DriveState.NotSteady
        : DriveState.Filled;
}

/// <summary>What was done to one drive before its rounds.</summary>
/// <param name="Purge">Its last try at a purge, if it had one.</param>
public sealed record FilledDrive(string Key, FillProgress Progress, DriveWrites Writes, PurgeStep? Purge, WriteCache? WriteCache)
{
    /// <summary>The random writes since its last fill, as a multiple of its capacity.</summary>
    public double RandomPasses => (double)Writes.RandomBytes / Progress.SizeBytes;
}

/// <summary>What a results folder holds of preconditioning.</summary>
public sealed record PreconditionRecord(IReadOnlyList<FilledDrive> Fills, IReadOnlyList<RoundSeries> Series)
{
    /// <summary>Each drive's last try.</summary>
    public static IEnumerable<PurgeStep> PurgesOf(CampaignRecord record) =>
        record.Steps.OfType<PurgeStep>().GroupBy(purge => purge.Key).Select(tries => tries.Last());

    /// <summary>Null when the campaign does not precondition.</summary>
    public static PreconditionRecord? Of(CampaignRecord record)
    {
        if (record.Campaign.Precondition is not { } settings)
        {
            return null;
        }

        var purges = PurgesOf(record).ToDictionary(purge => purge.Key);
        var disks = record.Boots.SelectMany(boot => boot.Machine.Drives).ToLookup(drive => drive.Serial);
        var fills = record.Steps.OfType<FillStep>().SelectMany(step => step.Drives).GroupBy(part => part.Key)
            .Select(parts => new FilledDrive(
                parts.Key,
                FillProgress.Of(parts.Key, parts.Last().SizeBytes, record.Steps),
                DriveWrites.Of(record.Campaign, parts.Key, record.Steps),
                purges.GetValueOrDefault(parts.Key),
                disks[parts.Key].Select(drive => drive.WriteCache).LastOrDefault(cache => cache is not null)));
        List<RoundSeries> series = [];
        foreach (var step in record.Steps.OfType<RoundStep>())
        {
            foreach (var drive in step.Drives.Where(drive => drive.Iops is not null || drive.Failure is not null))
            {
                var at = drive.Round == 1 ? -1 : series.FindLastIndex(earlier => earlier.Key == drive.Key && earlier.Workload == step.Workload);
                if (at < 0)
                {
                    at = series.Count;
                    series.Add(new(drive.Key, step.Workload, step.Number, [], null, settings.MaxRounds));
                }

                series[at] = drive.Iops is { } iops ? series[at] with { Iops = [.. series[at].Iops, iops] } : series[at] with { Failure = drive.Failure };
            }
        }

        return new([.. fills], series);
    }
}
