using System.CommandLine;
using NumaIo.Analysis;
using NumaIo.Analysis.Comparing;
using NumaIo.Cli.Inputs;
using NumaIo.Cli.Output;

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
            Limits.Choices(","),
            "The figures that can fail the comparison [default: iops]"
        );
        return new Command("compare", "Say what changed between two results folders, and whether it is more than noise")
        {
            before,
            after,
            tolerance,
            gate,
        }.Does(line =>
        {
            var limits = Limits.Parse(line.GetValue(tolerance), line.Joined(gate));
            var (baseFolder, newFolder) = (
                PathOptions.Folder(line.GetRequiredValue(before)),
                PathOptions.Folder(line.GetRequiredValue(after))
            );
            var comparison = Comparison.Of(
                CampaignAnalysis.Of(baseFolder.Read()),
                CampaignAnalysis.Of(newFolder.Read()),
                limits
            );
            CompareOutput.Print(comparison, baseFolder.Root, newFolder.Root, line.WantsJson());
            return comparison.ExitCode;
        });
    }
}
