using NumaIo.Analysis;
using NumaIo.Model;
using NumaIo.Model.Text;
using NumaIo.Platform;
using NumaIo.Reports;
using NumaIo.Store;

namespace NumaIo.Cli.Output;

/// <summary>The report that a command leaves in the results folder that it added to.</summary>
internal static class FolderReport
{
    /// <summary>The report can be made again from the folder, so no fault in it may cost the results, the exit code or a restart.</summary>
    /// <returns>A warning when it was not written.</returns>
    public static string? TryWrite(ResultsFolder folder, Lazy<CampaignAnalysis> analysis)
    {
        try
        {
            folder.WriteReport(HtmlReport.Render(analysis.Value));
            return null;
        }
        catch (NumaIoException failure) when (failure.Id == ResultsWriter.GoneId)
        {
            // The run's own error says so, and there is no folder to make a report from.
            return null;
        }
        catch (Exception failure)
        {
            return $"The report was not written: {failure.Message.TrimEnd('.')}. The results are safe. Make it with: {Command(folder)}";
        }
    }

    public static void PrintPath(ResultsFolder folder)
    {
        if (folder.ExistingReport is null)
        {
            return;
        }

        Terminal.Line($"Report: {folder.ReportPath}");
        if (!folder.HasCurrentReport)
        {
            Terminal.Line($"It is older than these results. Renew it with: {Command(folder)}");
        }
    }

    private static string Command(ResultsFolder folder) => $"numaio report {OsConventions.Shell.Quote(folder.Root)}";
}
