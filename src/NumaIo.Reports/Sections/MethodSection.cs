using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Metrics;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Sections;

/// <summary>How the figures of this campaign were got, and what they leave out.</summary>
internal static class MethodSection
{
    public static Section? Of(CampaignAnalysis analysis)
    {
        var runs = analysis.Points.SelectMany(point => point.Runs).ToList();
        var seconds = runs.SelectMany(run => run.Drives)
            .Select(drive => drive.Measurement?.Seconds)
            .OfType<double>()
            .Order()
            .ToList();
        return runs.Count == 0
            ? null
            : Section.Of(
                "method",
                "Method",
                new
                {
                    analysis.Record.Campaign.Description,
                    analysis.Record.Manifest.Imported,
                    Runs = Display.Count(runs.Count, "counted run"),
                    Occasions = Occasions.Of(analysis.Record),
                    Points = Display.Count(analysis.Points.Count(point => point.Runs.Count > 0), "point"),
                    OneRun = runs.Count == 1,
                    Window = seconds.Count == 0
                        ? null
                        : Display.Range(Display.Time(seconds[0]), Display.Time(seconds[^1])),
                    Precision = Precision(analysis.Record.Campaign),
                    Paced = analysis.Points.Any(point => point.Point.Workload is { Rate: not null, Reported: null }),
                    InBursts = analysis.Record.LastBoot?.Engine?.Kind == EngineKind.Diskspd,
                    Endings = string.Join(
                        ", ",
                        runs.Select(run => run.Ending)
                            .OfType<Ending>()
                            .GroupBy(ending => ending.Reason)
                            .Select(same => $"{same.Count()} {Explain(same.Key)}")
                    ),
                    SharesOneDevice = analysis.Points.Any(point => point.SharesOneDevice),
                    Efficiency = analysis
                        .Points.Where(point => point.DriveCount > 1)
                        .Select(point => point.EfficiencyBasis)
                        .OfType<EfficiencyBasis>()
                        .Distinct()
                        .Select(Bases.Explain)
                        .ToList(),
                    Percentile = analysis
                        .Points.Select(point => point.P99Basis)
                        .OfType<PercentileBasis>()
                        .Distinct()
                        .Select(Bases.Explain)
                        .ToList(),
                    HasIntervals = analysis.Points.Any(point => point.Iops?.Margin is not null),
                    HasCpu = analysis.Points.Any(point => point.MachineKernelPercent is not null),
                }
            );
    }

    private static string? Precision(Campaign campaign)
    {
        var percents = campaign
            .Timings()
            .Select(timing => timing.EarlyStop?.PrecisionPercent)
            .OfType<double>()
            .Distinct()
            .Order()
            .ToList();
        return percents.Count == 0
            ? null
            : string.Join(" or ", percents.Select(percent => Display.Brief(percent) + "%"));
    }

    private static string Explain(StopReason reason) =>
        reason switch
        {
            StopReason.Precise => "did so",
            StopReason.Noisy => "ran to the end because of noise",
            StopReason.Drifting => "ran to the end because drift could not be ruled out",
            _ => "ran to the end because the system's I/O counters were not available",
        };
}
