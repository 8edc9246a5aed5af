using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Metrics;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Reports.Charts;
using NumaIo.Reports.Common;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Points;

/// <summary>What choosing a point shows: its drives, CPUs, tails and commands.</summary>
internal static class PointDetail
{
    /// <param name="inFull">False leaves out all that grows with the number of its drives.</param>
    public static Markup Of(
        CampaignAnalysis analysis,
        PointLayout layout,
        PointSummary point,
        Chart? chart,
        bool inFull
    )
    {
        var shell = analysis.Record.Shell;
        var run = point.Runs.Concat(point.FailedRuns).First();
        var measured = inFull && point.Runs.Count > 0;
        return Templates.Render(
            "point",
            new
            {
                Anchor = Anchors.Of(point.Point),
                Number = layout.NumberOf(point.Point),
                Name = layout.Name(point.Point),
                Workload = Labels.Of(point.Point.Workload),
                point.Point.Id,
                IsLead = point.Point.Id == analysis.Lead?.Point.Id,
                analysis.Record.IsSynthetic,
                Result = Result(point),
                Chart = chart is null ? null : new Link(chart.Id, chart.Title),
                Failed = point.FailedRuns.Count > 0 ? Display.Count(point.FailedRuns.Count, "run") : null,
                InFull = inFull,
                DrivesTitle = Labels.CountHeading(point.Point),
                Drives = measured ? PointTables.Drives(point) : null,
                HasWorstRun = point.Runs.Count > 1 && point.Drives.Any(drive => drive[MetricTable.P99] is not null),
                Streams = measured ? PointTables.Streams(point) : null,
                Cpus = inFull ? PointTables.Cpus(point) : null,
                MachineLoad = MachineLoad(point),
                Tails = PointTables.Tails(point, eachDrive: inFull),
                Tail.IosBeyond,
                Shell = shell == Shell.Sh ? "sh" : "PowerShell",
                Commands = inFull && run.Imported is null ? RunCommands.Of(run, shell) : null,
                Sources = point.Runs.SelectMany(one => one.Imported?.Sources ?? []).Select(Source).ToList(),
            }
        );
    }

    private static string? Result(PointSummary point) =>
        point.Iops switch
        {
            null => null,
            { Margin: { } margin } =>
                $"{Display.Number(point.Iops.Mean)} IOPS, ±{Display.Number(margin)} at 95%, from {Display.Count(point.Runs.Count, "run")}.",
            _ => $"{Display.Number(point.Iops.Mean)} IOPS, from one run.",
        };

    private static string? MachineLoad(PointSummary point)
    {
        if (point.Cpu.MaxBy(cpu => cpu.Kernel + cpu.User) is not { } busiest)
        {
            return null;
        }

        return $"All CPUs together spent {Display.Percent(point.MachineKernelPercent, 1)} of their time in the kernel, and {Display.Percent(point.MachineUserPercent, 1)} in user mode. "
            + $"The busiest was {busiest.Group}:{busiest.Index}, at {Display.Percent(busiest.Kernel + busiest.User, 1)}.";
    }

    private static string Source(ImportSource source)
    {
        var options = source.CommandLine ?? string.Join(' ', source.Workload.Traits.Options);
        return $"{source.File}, run {source.Index}{(options.Length == 0 ? "" : ": " + options)}";
    }
}
