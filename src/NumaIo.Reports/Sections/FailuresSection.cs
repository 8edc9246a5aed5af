using NumaIo.Analysis;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;
using NumaIo.Reports.Html;
using NumaIo.Reports.Points;

namespace NumaIo.Reports.Sections;

internal static class FailuresSection
{
    // When every process of every run fails, the report must still be small enough to send.
    private const int MostLaunches = 3;
    private const int MostCharacters = 1500;
    private const int MostParts = 12;

    public static Section? Of(CampaignAnalysis analysis)
    {
        var failed = analysis.Record.FailedRuns.ToList();
        var runs = failed
            .Where((run, position) => run.Part is null || position < MostParts)
            .Select(run => Describe(run, analysis.Record.Shell))
            .ToList();
        return runs.Count == 0
            ? null
            : Section.Of(
                "failures",
                "Failed runs",
                new
                {
                    Runs = runs,
                    OfSoak = failed[0].Part is not null,
                    Unlisted = failed.Count - runs.Count,
                }
            );
    }

    private static object Describe(RunStep run, Shell shell)
    {
        var oneEach = run.Launches.Count == run.Drives.Count && run.Point.Workload.Streams is null;
        var suspects = run
            .Launches.Where(
                (launch, position) =>
                    launch.ExitCode != 0
                    || !string.IsNullOrWhiteSpace(launch.Stderr)
                    || (oneEach && run.Drives[position].Failure is not null)
            )
            .OrderBy(launch => string.IsNullOrWhiteSpace(launch.Stderr))
            .ToList();
        var shown = (suspects.Count > 0 ? suspects : run.Launches).Take(MostLaunches).ToList();
        return new
        {
            Title = Labels.Join(
                Labels.Of(run.Point),
                run.Imported is { } origin
                    ? string.Join("; ", origin.Sources.Select(source => source.File))
                    : $"repeat {run.Repeat}",
                run.Part is { } part ? $"part {part.Number}, {Display.Clock(run.StartedAt)}" : null
            ),
            Reason = Shorten(run.Failure!),
            Drives = string.Join(", ", run.Drives.Where(drive => drive.Failure is not null).Select(drive => drive.Key)),
            Launches = shown.ConvertAll(launch => new
            {
                Commands = RunCommands.Of(run, shell, launch),
                Exit = launch.ExitCode is { } code ? $"Exit code {code}." : "It never started, or had to be stopped.",
                Stderr = Shorten(launch.Stderr.Trim()),
            }),
            Others = run.Launches.Count > shown.Count
                ? Display.Count(run.Launches.Count - shown.Count, "other command")
                : null,
        };
    }

    private static string Shorten(string text) => text.Length > MostCharacters ? text[..MostCharacters] + "…" : text;
}
