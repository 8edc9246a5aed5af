using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Results;
using NumaIo.Store;

namespace NumaIo.Cli.Output;

/// <summary>What <c>results --json</c> and <c>run --json</c> print. Scripts rely on these names, so they are spelt out here and not taken from the model.</summary>
internal static class ResultsJson
{
    public static object Of(CampaignAnalysis analysis, ResultsFolder folder)
    {
        var record = analysis.Record;
        var machine = record.Boots is [.., var boot] ? boot.Machine : null;
        return new
        {
            record.State,
            Campaign = record.Campaign.Name,
            Folder = folder.Root,
            Report = File.Exists(folder.ReportPath) ? folder.ReportPath : null,
            Host = machine?.Host.Name,
            SyntheticMachine = record.Boots.Any(seen => seen.Machine.Synthetic),
            StartedAt = record.ManifestDamage is null ? record.Manifest.CreatedAt : (DateTimeOffset?)null,
            record.FinishedAt,
            record.Note,
            Progress = ResultsOutput.ProgressOf(record, folder) is { } progress
                ? new { progress.Activity, progress.StepsDone, progress.StepsTotal, progress.SecondsLeft }
                : null,
            Summary = Headline.Of(analysis),
            Points = analysis.Points.Select(Point),
            Findings = analysis.Findings.Select(finding => new { finding.Id, finding.Severity, finding.Message, finding.Points, finding.Drives }),
            Verdict = VerdictOutput.Overall(analysis),
            Verdicts = VerdictOutput.Json(analysis),
            Health = HealthOutput.Json(analysis),
            Preconditioning = PreconditionOutput.Json(analysis),
            Profiles = ProfileOutput.Json(analysis),
            Memory = MemoryOutput.Json(analysis),
            Applications = ApplicationOutput.Json(analysis),
            FailedRuns = record.Runs.Where(run => !run.Counts).Select(FailedRun),
        };
    }

    private static object Point(PointSummary point) => PointJson.Of(point.Point, new
    {
        Runs = point.Runs.Count,
        FailedRuns = point.FailedRuns.Count,
        Iops = point.Iops?.Mean,
        IopsLow = point.Iops?.Low,
        IopsHigh = point.Iops?.High,
        point.IopsPerDrive,
        MibPerSecond = point.MibPerSecond?.Mean,
        MeanLatencyMs = point.MeanLatencyMs?.Mean,
        point.P99LatencyMs,
        point.P99Basis,
        point.ScalingEfficiency,
        point.EfficiencyBasis,
        point.PinnedKernelPercent,
        point.PinnedUserPercent,
        point.MachineKernelPercent,
        point.MachineUserPercent,
        KernelMicrosecondsPerIo = point.KernelMicrosecondsPerIo?.Mean,
        Endings = point.Runs.Select(run => run.Ending).OfType<Ending>().Select(ending => new { ending.Reason, ending.Seconds, ending.MarginPercent, ending.DriftPercent }),
        Drives = point.Drives.Select((drive, position) => PointJson.Of(drive.Placed, new
        {
            State = WeakestState(point, position),
            Iops = drive.Iops?.Mean,
            MibPerSecond = drive.MibPerSecond?.Mean,
            MeanLatencyMs = drive.MeanLatencyMs?.Mean,
            drive.P99LatencyMs,
            drive.FailedRuns,
        })),
    });

    private static DriveState WeakestState(PointSummary point, int position) =>
        point.Runs.SelectMany(run => run.Drives.Skip(position).Take(1)).Select(drive => drive.State).OrderBy(state => state == DriveState.Steady).FirstOrDefault();

    private static object FailedRun(RunStep run) => new
    {
        Point = run.Point.Id,
        run.Repeat,
        Reason = run.Failure,
        Drives = run.Drives.Where(drive => drive.Failure is not null).Select(drive => drive.Key),
        Launches = run.Launches.Select(launch => new { launch.Command, launch.ExitCode, launch.Stderr }),
    };
}
