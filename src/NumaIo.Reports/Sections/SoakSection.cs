using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Reports.Charts;
using NumaIo.Reports.Common;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Sections;

/// <summary>How much of each soak was measured, its breaks, and its temperatures. Parts are counted, never listed.</summary>
internal static class SoakSection
{
    public const int MostCharts = 6;

    private const int MostBreaks = 20;

    public static Section? Of(CampaignAnalysis analysis, bool withCharts)
    {
        if (SoakSummary.Of(analysis.Record) is not [_, ..] soaks)
        {
            return null;
        }

        var charts = withCharts ? Charts(analysis).ToList() : [];
        var breaks = soaks.SelectMany(soak => soak.Breaks, (soak, gap) => (Soak: soak, Gap: gap)).ToList();
        string Name(SoakSummary soak) =>
            Labels.Join(Labels.Of(soak.Point), analysis.Record.Campaign.Repeats > 1 ? $"repeat {soak.Repeat}" : null);
        return Section.Of(
            "soak",
            "Soak",
            new
            {
                Charts = charts.Take(MostCharts).ToList(),
                LeftOut = charts.Count - MostCharts,
                Soaks = Table.Of(
                    soaks,
                    ("Soak", soak => Name(soak)),
                    ("Began", soak => Labels.Date(soak.Soak.Parts[0].StartedAt)),
                    ("Measured", soak => Time(soak.MeasuredSeconds)),
                    ("Of", soak => Time(soak.PlannedSeconds)),
                    ("Parts", soak => Cell.Number(soak.Soak.Parts.Count)),
                    ("Failed", soak => Cell.Number(soak.FailedParts)),
                    ("In gaps", soak => Time(soak.GapSeconds)),
                    ("Breaks", soak => Cell.Number(soak.Breaks.Count))
                ),
                HasBreaks = breaks.Count > 0,
                Breaks = Table.Of(
                    breaks.OrderByDescending(one => one.Gap.Seconds).Take(MostBreaks).OrderBy(one => one.Gap.At),
                    ("From", one => Display.Clock(one.Gap.At)),
                    ("Into the soak", one => Time(one.Gap.Second)),
                    ("Length", one => Time(one.Gap.Seconds)),
                    ("Why", one => SoakSummary.Reason(one.Gap)),
                    ("Soak", one => soaks.Count > 1 ? Name(one.Soak) : null)
                ),
                Unlisted = breaks.Count - MostBreaks,
                Shortened = breaks.Exists(one => one.Gap.Seconds > Soak.LongestGapOnAxis),
            }
        );
    }

    public static IEnumerable<Chart> Charts(CampaignAnalysis analysis) =>
        from point in analysis.Points
        from run in point.Runs
        where run.Soak is not null
        let settings = analysis.Record.Campaign.Soak ?? new SoakSettings()
        let chart = TemperatureChart.Of(point, run, settings.HealthSeconds)
        where chart is not null
        select chart with
        {
            Synthetic = analysis.Record.IsSynthetic,
        };

    private static Cell Time(double seconds) => Cell.Of(seconds, Display.Time(seconds));
}
