using System.Text.RegularExpressions;
using NumaIo.Engines;
using NumaIo.Engines.Fio;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Metrics;
using NumaIo.Model.Results;

namespace NumaIo.Import.Readers;

/// <summary>One run for each set of fio jobs that ran together.</summary>
internal static partial class FioRuns
{
    public static IEnumerable<(int At, ImportedRun Run)> Read(string text)
    {
        // Old versions print nan, which is not JSON. A replacement of the same length keeps every place in the text.
        text = NotANumber().Replace(text, match => "null".PadLeft(match.Length));
        var unwrapped = text;
        IReadOnlyList<FioReport> reports;
        try
        {
            reports = FioJsonReader.Read(text);
        }
        catch (FormatException)
        {
            reports = FioJsonReader.Read(unwrapped = text.ReplaceLineEndings(""));
        }

        for (var at = 0; at < reports.Count; at++)
        {
            var report = reports[at];
            if (at + 1 < reports.Count && IsInterim(report, reports[at + 1]))
            {
                continue;
            }

            var messages = unwrapped[(at == 0 ? 0 : reports[at - 1].Place.End)..report.Place.Start];
            var phases = FioPhases.Of(report.Jobs, out var doubt);
            foreach (var jobs in phases)
            {
                var run = Run(report, jobs, messages) with { Text = unwrapped.AsMemory(report.Place) };
                yield return (
                    report.Place.Start.Value,
                    doubt is null || jobs != phases[0] ? run : run with { Warnings = [.. run.Warnings, doubt] }
                );
            }
        }
    }

    // With --status-interval fio prints the run so far. Another run would have needed its whole length since this report.
    private static bool IsInterim(FioReport report, FioReport next) =>
        report.Jobs.Count > 0
        && report.Jobs.Select(Identity).SequenceEqual(next.Jobs.Select(Identity))
        && (next.WrittenAt - report.WrittenAt)?.TotalSeconds is >= 0 and var gap
        && gap < next.Jobs.Max(job => Math.Max(FioFigures.Seconds(job), job.ElapsedSeconds - 2 ?? 0))
        && report.Jobs.Sum(FioFigures.Bytes) <= next.Jobs.Sum(FioFigures.Bytes)
        && report.Jobs[0].ElapsedSeconds + gap - next.Jobs[0].ElapsedSeconds is > -1.1 and < 1.1;

    private static string Identity(FioJob job) => job.Name + string.Concat(job.Options);

    private static ImportedRun Run(FioReport report, List<FioJob> jobs, string messages)
    {
        var total = FioFigures.Measure(jobs);
        var targets = jobs.SelectMany(job => FioOptions.Targets(job).Select(path => (Path: path, Job: job)))
            .ToLookup(item => item.Path, item => item.Job);
        var drives = targets
            .Select(target => new ImportedDrive(
                target.Key,
                targets.Count == 1 ? total
                    : target.All(job => FioOptions.Targets(job).Count == 1) ? FioFigures.Measure([.. target])
                    : null,
                [.. target.SelectMany(FioOptions.Cpus).Distinct().OrderBy(cpu => cpu.Index)]
            ))
            .ToList();

        // Group reporting folds a group's jobs into its first, whose file and threads are then all that shows.
        var folded = jobs.Exists(FioOptions.HidesOtherJobs);
        var workload = WorkloadValues.Common([.. targets.Select(target => FioOptions.Workload([.. target]))]);
        var run = new ImportedRun
        {
            Source = new()
            {
                File = "",
                Engine = EngineKind.Fio,
                ReportedAt = report.WrittenAt,
                Targets = [.. drives.Select(drive => drive.Path)],
                Workload = folded
                    ? workload with
                    {
                        Threads = null,
                        Traits = new([.. workload.Traits.All, new(TraitKind.UnnamedJobs)]),
                    }
                    : workload,
                Iops = total?.Iops,
                MeanLatencyMs = total?.MeanLatencyMs,
            },
            EngineVersion = report.Version,
            Total = total,
            Drives = folded ? drives.ConvertAll(drive => drive with { Measurement = null }) : drives,
            Placement = jobs.TrueForAll(FioOptions.IsUnpinned) ? Placement.Unpinned : Placement.Unknown,
            Latency = FioFigures.Histogram(jobs),
            Machine = ImportedMachines.Fio(
                jobs[0].Options.GetValueOrDefault("ioengine") switch
                {
                    "windowsaio" => OsKind.Windows,
                    "libaio" or "io_uring" => OsKind.Linux,
                    _ => null,
                }
            ),
            Warnings = folded
                ?
                [
                    "group reporting has folded in jobs that the report does not name. The totals are right, but the drive count may be too low.",
                ]
                : [],
        };
        return Rejection(jobs, total, messages) is { } failure ? run.Failed(failure) : run;
    }

    private static string? Rejection(List<FioJob> jobs, Measurement? total, string messages)
    {
        var reason = jobs.Find(job => job.Error != 0) switch
        {
            { } failed => $"failed with error {failed.Error}",
            _ when messages.Contains("terminating on signal", StringComparison.Ordinal) => "was interrupted",
            _ when jobs.Exists(job => job.Trim is not null) => "ran trims, which NumaIo does not measure",
            _ when total is null => "completed no I/O",
            _ when jobs.Exists(FioOptions.HasLostIos) => FioAcceptance.LostIos,
            _ when jobs.Exists(FioOptions.EndedEarly) => "ended before its runtime was over",
            _ => null,
        };
        return reason is null ? null : Acceptance.Sentence("fio", reason, Message().Match(messages).Value);
    }

    [GeneratedRegex(@"(?<="" :) -?(nan|inf)\b")]
    private static partial Regex NotANumber();

    [GeneratedRegex("fio: (pid=|io_u error|terminating).*")]
    private static partial Regex Message();
}
