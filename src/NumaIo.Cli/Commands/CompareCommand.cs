using System.CommandLine;
using System.Text;
using NumaIo.Analysis.Comparing;
using NumaIo.Cli.Inputs;
using NumaIo.Cli.Output;
using NumaIo.Reports.Comparing;

namespace NumaIo.Cli.Commands;

internal static class CompareCommand
{
    public static Command Create()
    {
        var before = PathOptions.ResultsFolder("BASE_DIR", "The results to compare with");
        var after = PathOptions.ResultsFolder("NEW_DIR", "The results after the change");
        var tolerance = CampaignOptions.Text("--tolerance", "PERCENT", "How much worse a figure may get [default: 5%]");
        var gate = CampaignOptions.List(
            "--gate",
            "LIST",
            $"The figures that can fail the comparison: {Limits.Choices} [default: iops]"
        );
        var html = CampaignOptions.Text("--html", "FILE", "Also write the comparison as one self-contained page");
        var csv = CampaignOptions.Text("--csv", "FILE", "Also write every figure's change as CSV");
        var junit = CampaignOptions.Text("--junit", "FILE", "Also write the gated figures as JUnit XML");
        return new Command("compare", "Say what changed between two results folders, and whether it is more than noise")
        {
            before,
            after,
            tolerance,
            gate,
            html,
            csv,
            junit,
        }.Does(line =>
        {
            var limits = Limits.Parse(line.GetValue(tolerance), line.Joined(gate));
            var (baseFolder, newFolder) = (
                PathOptions.Folder(line.GetRequiredValue(before)),
                PathOptions.Folder(line.GetRequiredValue(after))
            );
            var comparison = Comparison.Of(FolderAnalysis.Of(baseFolder), FolderAnalysis.Of(newFolder), limits);
            if (line.GetValue(html) is { } pagePath)
            {
                var (baseName, newName) = Names(baseFolder.Root, newFolder.Root);
                PathOptions.Save(
                    pagePath,
                    Encoding.UTF8.GetBytes(ComparisonReport.Render(comparison, baseName, newName))
                );
            }

            if (line.GetValue(csv) is { } tablePath)
            {
                PathOptions.SaveCsv(tablePath, text => ComparisonCsv.Write(comparison, text));
            }

            if (line.GetValue(junit) is { } xmlPath)
            {
                PathOptions.Save(xmlPath, Encoding.UTF8.GetBytes(ComparisonJUnit.Render(comparison)));
            }

            CompareOutput.Print(comparison, baseFolder.Root, newFolder.Root, line.WantsJson());
            return comparison.ExitCode;
        });
    }

    // The folders' own names, unless only their paths tell them apart.
    private static (string, string) Names(string before, string after) =>
        (new DirectoryInfo(before).Name, new DirectoryInfo(after).Name) is var (one, other) && one != other
            ? (one, other)
            : (before, after);
}
