using System.Text.RegularExpressions;
using NumaIo.Engines;
using NumaIo.Engines.Fio;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Metrics;
using NumaIo.Model.Results;

namespace NumaIo.Import.Readers;

/// <summary>One run for each set of fio jobs that ran the same workload together.</summary>
internal static partial class FioRuns
{
    public static IEnumerable<(int At, ImportedRun Run)> Read(string text)
    {
        foreach (var found in FioReports.In(text))
        {
            var all = FioJobs.Of(found.Report);
            foreach (var phase in FioPhases.Of(all, found.Report.Disks))
            {
                var loads = phase.Jobs.GroupBy(job => FioOptions.Load(job) with { QueueDepth = null }).ToList();

                // Jobs that ran together stand or fall together.
                var failure = Rejection(phase.Jobs, FioFigures.Measure(phase.Jobs), found.Messages);
                foreach (var load in loads)
                {
                    var beside = loads.Where(other => other != load).Select(other => other.Key.DefaultName());
                    var run = Run(
                        found,
                        phase with
                        {
                            Jobs = [.. load],
                        },
                        all,
                        string.Join('+', beside.Order(StringComparer.Ordinal))
                    );
                    yield return (found.Report.Place.Start.Value, failure is null ? run : run.Failed(failure));
                }
            }
        }
    }

    /// <param name="beside">The other workloads that ran at the same time.</param>
    private static ImportedRun Run(FoundReport found, FioPhase phase, List<FioJob> all, string beside)
    {
        var (report, jobs) = (found.Report, phase.Jobs);
        var total = phase.HasRate ? FioFigures.Measure(jobs) : null;
        var targets = jobs.SelectMany(job => FioOptions.Targets(job).Select(path => (Path: path, Job: job)))
            .ToLookup(item => item.Path, item => item.Job);
        var drives = FioDrives.Of(targets, jobs, total, all, report.Disks);
        var threads = jobs.Sum(job => (long?)job.Threads);
        var machine = ImportedMachines.Fio(
            jobs[0].Options.GetValueOrDefault("ioengine") switch
            {
                "windowsaio" => OsKind.Windows,
                "libaio" or "io_uring" => OsKind.Linux,
                _ => null,
            }
        );
        string?[] warnings =
        [
            found.Warning,
            phase.Warning,
            threads > 1 && !jobs[0].ListsOptions && drives.All is [{ Path: FioOptions.UnnamedFiles }]
                ? "it names no file or disk, so all its jobs are taken to have shared one target."
                : null,
            beside.Length > 0 ? $"it ran beside {beside}, which is listed as a run of its own." : null,
            drives.MayBeMore && phase.HasRate
                ? "group reporting has folded in jobs that the report does not name, so the drive count may be too low."
                : null,
        ];
        return new()
        {
            Source = new()
            {
                File = "",
                Engine = EngineKind.Fio,
                Host = report.Host,
                ReportedAt = report.WrittenAt,
                Targets = [.. drives.All.Select(drive => drive.Path)],
                Workload = Workload(targets, jobs, drives, beside),
                DriveOptions = [.. FioTraits.OfDrives(targets), $"threads={threads}"],
                Iops = total?.Iops,
                MeanLatencyMs = total?.MeanLatencyMs,
            },
            EngineVersion = report.Version,
            Total = total,
            Drives = drives.All,
            Placement = jobs.TrueForAll(FioOptions.IsUnpinned) ? Placement.Unpinned : Placement.Unknown,
            Latency = FioFigures.Latency(jobs).Histogram(),
            MixedLatency = FioFigures.Latency(jobs).MixedHistograms(),
            Machine = machine with { Host = machine.Host with { Name = report.Host } },
            Warnings = [.. warnings.OfType<string>()],
            Text = found.Text,
        };
    }

    private static WorkloadValues Workload(
        ILookup<string, FioJob> targets,
        List<FioJob> jobs,
        FioDrives drives,
        string beside
    )
    {
        var load = WorkloadValues.Common([.. jobs.Select(FioOptions.Load)]);

        // Without a depth, only the I/Os in flight keep the steps of a depth sweep apart.
        var inFlight = load.QueueDepth is null ? jobs.Sum(FioFigures.InFlight) / drives.All.Count : 0;
        var traits = new Traits([
            .. FioTraits.Of([.. targets.First()]),
            Trait.If(drives.MayBeMore, TraitKind.UnnamedJobs),
            Trait.If(FioTraits.Vary(targets), TraitKind.Varied),
        ]);
        string?[] more =
        [
            drives.MayBeMore ? $"threads={jobs.Sum(job => (long?)job.Threads)}" : null,
            inFlight > 0.7 ? $"in flight={Math.Pow(2, Math.Round(Math.Log2(inFlight))):0}" : null,
            beside.Length > 0 ? "beside=" + beside : null,
        ];
        return load with
        {
            Threads = drives.Threads,
            Span = drives.MayBeMore ? null : SpanAndRate.Span(jobs),
            Rate = SpanAndRate.RateOf(jobs, load.WritePercent, drives.Threads),
            Traits = traits.WithOptions(traits.Options.Concat(more.OfType<string>())),
        };
    }

    private static string? Rejection(List<FioJob> jobs, Measurement? total, ReadOnlyMemory<char> messages)
    {
        var reason = jobs.Find(job => job.Error != 0) switch
        {
            { } failed => $"failed with error {failed.Error}",
            _ when messages.Span.Contains("terminating on signal", StringComparison.Ordinal) => "was interrupted",
            _ when jobs.Exists(job => job.IsCutShort) => "printed more than this text holds, so there is no total",
            _ when jobs.Exists(job => job.Trim is not null) => "ran trims, which NumaIo does not measure",
            _ when total is null => "completed no I/O",
            _ when jobs.Exists(FioOptions.HasLostIos) => FioAcceptance.LostIos,
            _ when jobs.Exists(FioOptions.EndedEarly) => "ended before its runtime was over",
            _ => null,
        };
        return reason is null ? null : Acceptance.Sentence("fio", reason, Message().Match(messages.ToString()).Value);
    }

    [GeneratedRegex("fio: (pid=|io_u error|terminating).*")]
    private static partial Regex Message();
}
