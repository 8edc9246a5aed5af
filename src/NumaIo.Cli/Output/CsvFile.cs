using System.CommandLine;
using System.Text;
using NumaIo.Analysis;
using NumaIo.Cli.Inputs;
using NumaIo.Reports;

namespace NumaIo.Cli.Output;

internal enum CsvRows
{
    Point,
    Drive,
    Run,
    Second,
}

/// <summary>The file of <c>results --csv</c>.</summary>
internal static class CsvFile
{
    public static Option<CsvRows?> By { get; } =
        new("--by")
        {
            HelpName = "point|drive|run|second",
            Description =
                "What a row of the CSV is: a point, or one drive in a point, a run or a second [default: point]",
        };

    public static void Save(string path, CampaignAnalysis analysis, CsvRows rows)
    {
        if (rows == CsvRows.Second)
        {
            // A soak's seconds are too many to hold. Their text is all in the table by drive.
            using var drives = new StringWriter();
            DriveCsvExport.ByDrive(analysis, drives);
            PathOptions.StreamCsv(path, Ascii.IsValid(drives.ToString()), text =>
                DriveCsvExport.BySecond(analysis, text)
            );
            return;
        }

        Action<CampaignAnalysis, TextWriter> write = rows switch
        {
            CsvRows.Drive => DriveCsvExport.ByDrive,
            CsvRows.Run => DriveCsvExport.ByRun,
            _ => CsvExport.Write,
        };
        PathOptions.SaveCsv(path, text => write(analysis, text));
    }
}
