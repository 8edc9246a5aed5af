using System.Text.Json.Nodes;
using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Metrics;
using NumaIo.Model.Results;
using NumaIo.Runner.Bios;
using NumaIo.Store;

namespace NumaIo.Cli.Output;

/// <summary>What <c>results --json</c> and <c>run --json</c> print. Scripts rely on these names, so they are spelt out here and not taken from the model.</summary>
internal static class ResultsJson
{
    public static object Of(CampaignAnalysis analysis, ResultsFolder folder)
    {
        var record = analysis.Record;

        return new
        {
            record.State,
            Campaign = record.Campaign.Name,
            Folder = folder.Root,
            Report = analysis.Verdicts?.Rejudged is null ? folder.ExistingReport : null,
            Host = record.LastBoot?.Machine.Host.Name,
            SyntheticMachine = record.IsSynthetic,
            StartedAt = record.ReportTimes.Min()
                ?? (record.ManifestDamage is null ? record.Manifest.CreatedAt : (DateTimeOffset?)null),
            FinishedAt = record.ReportTimes.Max() ?? record.FinishedAt,
            Note = RestoreNotice.NoteOf(record, folder),
            Progress = ResultsOutput.ProgressOf(record, folder) is { } progress
                ? new
                {
                    progress.Activity,
                    progress.StepsDone,
                    progress.StepsTotal,
                    progress.SecondsLeft,
                    LiveIops = LiveIopsText.Json(progress.LiveIops),
                }
                : null,
            Summary = Headline.Of(analysis),
            Limit = analysis.Lead is { } lead
                ? new { Point = lead.Point.Id, Finding = analysis.Limit?.Finding.Id }
                : null,
            Points = analysis.Points.Select(Point),
            Findings = analysis.Findings.Select(finding => new
            {
                finding.Id,
                finding.Severity,
                finding.Message,
                finding.Points,
                finding.Drives,
                finding.Module,
                finding.Status,
                Experiments = finding.Experiments.Select(TrailOutput.Json),
            }),
            Investigation = TrailOutput.Json(analysis),
            Verdict = VerdictOutput.Overall(analysis),
            Verdicts = VerdictOutput.Json(analysis),
            RejudgedBy = analysis.Verdicts?.Rejudged,
            Health = HealthOutput.Json(analysis),
            Preconditioning = PreconditionOutput.Json(analysis),
            Profiles = ProfileOutput.Json(analysis),
            Memory = MemoryOutput.Json(analysis),
            Applications = ApplicationOutput.Json(analysis),
            Tuning = TuningOutput.Json(analysis),
            Soaks = SoakOutput.Json(analysis),
            FailedRuns = record.FailedRuns.Select(FailedRun),
        };
    }

    private static JsonObject Point(PointSummary point)
    {
        var fields = PointFields.All.ToDictionary(field => field.Name, field => field.Value(point));
        fields["endings"] = point
            .Runs.Select(run => run.Ending)
            .OfType<Ending>()
            .Select(ending => new
            {
                ending.Reason,
                ending.Seconds,
                ending.MarginPercent,
                ending.DriftPercent,
            });
        fields["kernelTime"] = KernelTimeOutput.Json(point.KernelTime);
        fields["latencyMs"] = LatencyFields.Json(point.LatencyMs);
        fields["latencyBasis"] = point.LatencyMs?.Basis;
        fields["rateReached"] = point.RateReached();
        fields["drives"] = point.Drives.Select((drive, position) => Drive(point, drive, WeakestState(point, position)));
        fields["streams"] = StreamOutput.Json(point, Point);
        return PointJson.Of(point.Point, fields);
    }

    private static JsonObject Drive(PointSummary point, DriveSummary drive, DriveState state)
    {
        Dictionary<string, object?> fields = new() { ["state"] = state };
        foreach (var metric in MetricTable.OfDrives)
        {
            fields[metric.Name] = drive[metric]?.Mean;
            if (metric.BasisName is { } basis)
            {
                var worst = drive.LatencyMs?.Basis == PercentileBasis.WorstStream ? "worst-stream" : "worst-repeat";
                fields[basis] = drive[metric] is null ? null : worst;
            }
        }

        fields["failedRuns"] = drive.FailedRuns;
        fields["consistencyPercent"] = drive.ConsistencyPercent;
        fields["longestStallSeconds"] = drive.LongestStallSeconds;
        fields["latencyMs"] = LatencyFields.Json(drive.LatencyMs);
        fields["latencyBasis"] = drive.LatencyMs?.Basis;
        fields["rateReached"] = point.RateReached(drive);
        return PointJson.Of(drive.Placed, fields);
    }

    private static DriveState WeakestState(PointSummary point, int position) =>
        point
            .Runs.SelectMany(run => run.Drives.Skip(position).Take(1))
            .Select(drive => drive.State)
            .OrderBy(state => state == DriveState.Steady)
            .FirstOrDefault();

    private static object FailedRun(RunStep run) =>
        new
        {
            Point = run.Point.Id,
            run.Repeat,
            Part = run.Part?.Number,
            Reason = run.Failure,
            Drives = run.Drives.Where(drive => drive.Failure is not null).Select(drive => drive.Key),
            Launches = run.Launches.Select(launch => new
            {
                launch.Command,
                launch.ExitCode,
                launch.Stderr,
            }),
        };
}
