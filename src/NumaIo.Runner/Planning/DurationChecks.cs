using NumaIo.Engines;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Model.Text;
using NumaIo.Store;

namespace NumaIo.Runner.Planning;

/// <summary>Refuses a run that is too long for its engine to report truly.</summary>
internal static class DurationChecks
{
    // One second of one drive's series, with room for the rest of the record.
    private const double SampleBytes = 12;

    /// <summary>For each key, only the tightest limit, so that one change satisfies every point. A workload's own duration is a key apart.</summary>
    public static IEnumerable<string> Problems(
        Campaign campaign,
        Machine machine,
        IEnumerable<Point> points,
        IEngine engine
    )
    {
        var loads = points.Select(point => Load.For(campaign, point, seed: 0)).ToList();
        var links = machine.Drives.ToLookup(drive => drive.Path, drive => FastestLink(drive.Pcie));
        double? Link(Load load)
        {
            var known = load
                .Drives.Select(drive => links[drive.Target.Device ?? drive.Target.Path].FirstOrDefault())
                .ToList();
            return known.Contains(null) ? null : known.Max();
        }

        var runs = loads.SelectMany(load =>
            load.PerStream()
                .SelectMany(stream =>
                    new[] { engine.OutputLimit(stream), RecordLimit(load), engine.LatencyLimit(stream, Link(load)) }
                )
                .OfType<DurationLimit>()
                .Select(limit => (load, limit))
        );

        // A round of preconditioning keeps no latencies.
        var rounds = campaign.Precondition?.RoundSeconds is { } seconds
            ? loads
                .SelectMany(load => load.PerStream())
                .Select(load => (load with { DurationSeconds = seconds }, engine.OutputLimit(load)))
            : [];
        var ofRuns = campaign.Soak is null
            ? runs.GroupBy(run => run.load.Workload is { DurationSeconds: not null } own ? own.Name : null)
                .SelectMany(sharing =>
                    Tightest(sharing, "duration", ", or add \"soak\": true, which measures a long run in parts")
                )
            : Tightest(runs, "part", ": \"soak\": { \"part\": SECONDS }");
        return ofRuns.Concat(Tightest(rounds, "roundTime", ", and more rounds for a longer test"));
    }

    private static DurationLimit RecordLimit(Load load) =>
        DurationLimit.Of(
            SealedJson.MaxBytes,
            SampleBytes * load.Drives.Count * (1 + (load.Workload.Streams?.Count ?? 0)),
            $"the IOPS of each second would pass the {Display.Size(SealedJson.MaxBytes)} that a run's record may take"
        );

    private static IEnumerable<string> Tightest(
        IEnumerable<(Load Load, DurationLimit Limit)> limits,
        string key,
        string otherwise
    ) =>
        limits
            .Where(one => one.Load.DurationSeconds > one.Limit.Seconds)
            .OrderBy(one => one.Limit.Seconds)
            .Take(1)
            .Select(one => one.Limit.Refusal(one.Load, key, otherwise));

    // An idle link may have trained down to save power.
    private static double? FastestLink(PcieInfo? link) =>
        link is null
            ? null
            : (link with { Speed = link.MaxSpeed ?? link.Speed, Width = link.MaxWidth ?? link.Width }).BytesPerSecond;
}
