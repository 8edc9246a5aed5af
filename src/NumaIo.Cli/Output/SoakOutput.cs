using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Text;

namespace NumaIo.Cli.Output;

/// <summary>How much of each soak was measured.</summary>
internal static class SoakOutput
{
    public static object Json(CampaignAnalysis analysis) =>
        SoakSummary
            .Of(analysis.Record)
            .Select(soak => new
            {
                Point = soak.Point.Id,
                soak.Repeat,
                soak.PlannedSeconds,
                soak.MeasuredSeconds,
                Parts = soak.Soak.Parts.Count,
                soak.FailedParts,
                GapSeconds = Math.Round(soak.GapSeconds, 1),
                Breaks = soak.Breaks.Select(gap => new
                {
                    gap.At,
                    Seconds = Math.Round(gap.Seconds, 1),
                    gap.Resumed,
                    gap.FailedParts,
                }),
                Drives = soak.Drives.Select(drive => new
                {
                    Drive = drive.Key,
                    MeasuredSeconds = drive.Seconds,
                    drive.FailedParts,
                }),
            });

    public static void Print(CampaignAnalysis analysis)
    {
        if (SoakSummary.Of(analysis.Record) is not [_, ..] soaks)
        {
            return;
        }

        Terminal.Line();
        Terminal.Table(
            ["Soak", ">Measured", ">Of", ">Parts", ">Failed", ">In gaps", ">Breaks"],
            soaks.Select(soak =>
                (string[])
                    [
                        analysis.Record.Campaign.Repeats > 1 ? $"{soak.Point.Id}, repeat {soak.Repeat}" : soak.Point.Id,
                        Display.Time(soak.MeasuredSeconds),
                        Display.Time(soak.PlannedSeconds),
                        Display.Number(soak.Soak.Parts.Count),
                        Display.Number(soak.FailedParts),
                        Display.Time(soak.GapSeconds),
                        Display.Number(soak.Breaks.Count),
                    ]
            )
        );
    }
}
