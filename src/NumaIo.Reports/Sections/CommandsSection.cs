using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Sections;

internal static class CommandsSection
{
    public static Section? Of(CampaignAnalysis analysis)
    {
        var workloads = analysis
            .Points.Where(point => point.Runs is [{ Launches.Count: > 0 } or { Imported: not null }, ..])
            .GroupBy(point => point.Point.Workload)
            .Select(points => new
            {
                Title = Labels.Of(points.Key),
                Points = points
                    .Select(point => new { point.Point.Id, Commands = Commands(point, analysis.Record.Shell) })
                    .ToList(),
            })
            .ToList();
        return workloads.Count == 0
            ? null
            : Section.Of(
                "commands",
                "Commands",
                new
                {
                    Workloads = workloads,
                    Shell = analysis.Record.Shell == Shell.Sh ? "sh" : "PowerShell",
                    analysis.Record.Manifest.Imported,
                }
            );
    }

    public static string Text(Launch launch, Shell shell) =>
        launch.Command.Count == 0 ? "(command not recorded)" : shell.Command(launch.Command);

    public static string Text(ImportSource source)
    {
        var options = source.CommandLine ?? string.Join(' ', source.Workload.Traits.Options);
        return $"{source.File}, run {source.Index}{(options.Length == 0 ? "" : ": " + options)}";
    }

    private static List<string> Commands(PointSummary point, Shell shell) =>
        point.Runs[0].Imported is null
            ? [.. point.Runs[0].Launches.Select(launch => Text(launch, shell))]
            : [.. point.Runs.SelectMany(run => run.Imported?.Sources ?? []).Select(Text)];
}
