using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Metrics;
using NumaIo.Model.Points;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Runner.Bios;
using NumaIo.Store;
using Spectre.Console;

namespace NumaIo.Cli.Output;

/// <summary>A results folder on stdout.</summary>
internal static class ResultsOutput
{
    public static void Print(CampaignAnalysis analysis, ResultsFolder folder, bool json)
    {
        if (json)
        {
            Terminal.Json(ResultsJson.Of(analysis, folder));
            return;
        }

        var record = analysis.Record;
        Terminal.Heading(
            $"{record.Campaign.Name}{(record.IsSynthetic ? " (synthetic machine)" : "")}: {State(record, folder)}"
        );
        if (ProgressOf(record, folder)?.LiveIops is { } live)
        {
            LiveIopsText.Lines(live, LiveIopsText.UsualWidth).ToList().ForEach(Terminal.Line);
        }

        foreach (var points in analysis.Points.GroupBy(point => point.Line))
        {
            var (profile, workload, placement) = points.Key;
            Terminal.Line();
            Terminal.Line(
                $"{(profile is null ? "" : profile + ", ")}{workload.Name} ({workload.Describe()}), {placement.Word()}"
            );
            PrintPoints(points);
            StreamOutput.Print(points, Name);
        }

        SoakOutput.Print(analysis);
        KernelTimeOutput.Print(analysis);
        TuningOutput.Print(analysis);
        ProfileOutput.Print(analysis);
        MemoryOutput.Print(analysis);
        ApplicationOutput.Print(analysis);
        PreconditionOutput.Print(analysis);
        HealthOutput.Print(analysis);
        VerdictOutput.Print(analysis);
        TrailOutput.Print(analysis);
        Terminal.Line();
        Terminal.Line(Headline.Of(analysis));
        PrintFindings(analysis.FindingsToShow);

        // The folder's report has the verdicts of its own specs.
        if (analysis.Verdicts?.Rejudged is null)
        {
            FolderReport.PrintPath(folder);
        }

        if (RestoreNotice.NoteOf(record, folder) is { } note)
        {
            Terminal.Line();
            Terminal.Line(note);
        }
    }

    public static void PrintFindings(IEnumerable<Finding> findings)
    {
        foreach (var finding in findings)
        {
            var colour = finding.Severity switch
            {
                Severity.Error => Color.Red,
                Severity.Warning => Color.Yellow,
                _ => Color.Blue,
            };
            Terminal.Coloured($"{finding.Severity.Word()} {finding.Id}:", colour, finding.Message);
        }
    }

    public static Model.Results.Progress? ProgressOf(CampaignRecord record, ResultsFolder folder) =>
        record.State switch
        {
            CampaignState.Running => folder.ReadProgress() is { } progress
                ? progress.After(DateTimeOffset.UtcNow - progress.At)
                : null,
            CampaignState.Interrupted => folder.ReadProgress() is { } last ? last with { LiveIops = null } : null,
            _ => null,
        };

    private static string State(CampaignRecord record, ResultsFolder folder) =>
        record.State.Word()
        + (
            ProgressOf(record, folder) is { } progress
                ? $" at step {progress.StepsDone + 1} of {progress.StepsTotal} ({progress.Activity}), about {Display.Time(progress.SecondsLeft)} left"
                : ""
        );

    private static void PrintPoints(IEnumerable<PointSummary> points) =>
        Terminal.Table(
            [
                "Drives",
                ">Runs",
                ">IOPS",
                ">95%",
                ">Per drive",
                ">Of linear",
                .. MetricTable.AfterIops.Select(Heading),
                ">Pinned kernel",
                ">All kernel",
                Heading(MetricTable.KernelTime),
            ],
            points.Select(Row)
        );

    private static string Heading(Metric metric) => ">" + metric.ConsoleHeading;

    private static string Name(PointSummary point) =>
        point.Point.Kind switch
        {
            PointKind.Solo => $"{point.Drives[0].Target.Key} alone",
            PointKind.EachNode => $"{point.Drives[0].Target.Key} from node {point.Point.FromNode}",
            _ => $"{point.DriveCount}",
        };

    private static string?[] Row(PointSummary point) =>
        [
            Name(point),
            point.FailedRuns.Count == 0
                ? $"{point.Runs.Count}"
                : $"{point.Runs.Count} ({point.FailedRuns.Count} failed)",
            Display.Number(point.Iops?.Mean),
            point.Iops is { Mean: > 0, Margin: { } margin } iops
                ? "+-" + Display.Percent(100 * margin / iops.Mean, 1)
                : null,
            Display.Number(point.IopsPerDrive),
            Display.Percent(100 * point.ScalingEfficiency),
            .. MetricTable.AfterIops.Select(metric => Display.Brief(point[metric]?.Mean)),
            Display.Percent(point.PinnedKernelPercent),
            Display.Percent(point.MachineKernelPercent),
            Display.Brief(point.KernelMicrosecondsPerIo?.Mean),
        ];
}
