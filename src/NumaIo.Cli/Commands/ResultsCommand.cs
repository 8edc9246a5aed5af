using System.CommandLine;
using System.Text;
using NumaIo.Analysis;
using NumaIo.Cli.Inputs;
using NumaIo.Cli.Output;
using NumaIo.Model;
using NumaIo.Reports;

namespace NumaIo.Cli.Commands;

internal static class ResultsCommand
{
    public static Command Create()
    {
        var directory = PathOptions.ResultsFolder();
        var csv = CampaignOptions.Text("--csv", "FILE", "Also write the figures as CSV");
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
            CsvFile.By,
            junit,
            folded,
            OtherSpecs.Option,
        }.Does(line =>
        {
            if (line.GetValue(CsvFile.By) is not null && line.GetValue(csv) is null)
            {
                throw new NumaIoException(
                    "bad-arguments",
                    "--by chooses the rows of a CSV file. Name the file with --csv."
                );
            }

            var folder = PathOptions.Folder(line.GetRequiredValue(directory));
            var analysis = FolderAnalysis.Of(folder, OtherSpecs.From(line));
            if (line.GetValue(folded) is { } stacksPath)
            {
                TraceCommand.ThrowIfTrace(stacksPath);
                PathOptions.Save(stacksPath, KernelTimeOutput.Folded(analysis.Record));
            }

            if (line.GetValue(csv) is { } path)
            {
                CsvFile.Save(path, analysis, line.GetValue(CsvFile.By) ?? CsvRows.Point);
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
