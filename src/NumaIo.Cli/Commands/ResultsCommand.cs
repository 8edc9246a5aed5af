using System.CommandLine;
using System.Text;
using NumaIo.Analysis;
using NumaIo.Cli.Inputs;
using NumaIo.Cli.Output;
using NumaIo.Reports;

namespace NumaIo.Cli.Commands;

internal static class ResultsCommand
{
    public static Command Create()
    {
        var directory = PathOptions.ResultsFolder();
        var csv = CampaignOptions.Text("--csv", "FILE", "Also write the points as CSV");
        var junit = CampaignOptions.Text("--junit", "FILE", "Also write the verdicts and runs as JUnit XML");
        var folded = CampaignOptions.Text(
            "--folded",
            "FILE",
            "Also write the traced runs' stacks, for flame graph tools"
        );
        return new Command("results", "Show a campaign's progress, figures, findings and verdicts")
        {
            directory,
            csv,
            junit,
            folded,
        }.Does(line =>
        {
            var folder = PathOptions.Folder(line.GetRequiredValue(directory));
            var analysis = CampaignAnalysis.Of(folder.Read());
            if (line.GetValue(folded) is { } stacksPath)
            {
                TraceCommand.ThrowIfTrace(stacksPath);
                PathOptions.Save(stacksPath, KernelTimeOutput.Folded(analysis.Record));
            }

            if (line.GetValue(csv) is { } path)
            {
                using var text = new StringWriter();
                CsvExport.Write(analysis, text);

                // Excel takes CSV without a byte order mark for the ANSI code page, which matters only beyond ASCII.
                var table = text.ToString();
                PathOptions.Save(path, Encoding.UTF8.GetBytes(Ascii.IsValid(table) ? table : "\uFEFF" + table));
            }

            if (line.GetValue(junit) is { } xmlPath)
            {
                PathOptions.Save(xmlPath, Encoding.UTF8.GetBytes(JUnitExport.Render(analysis)));
            }

            ResultsOutput.Print(analysis, folder, line.WantsJson());
            return Outcome.OfVerdicts(analysis);
        });
    }
}
