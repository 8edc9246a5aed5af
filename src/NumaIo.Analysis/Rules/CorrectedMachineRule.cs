using NumaIo.Analysis.Figures;

namespace NumaIo.Analysis.Rules;

internal static class CorrectedMachineRule
{
    public const string Id = "corrected-machine";

    public static IEnumerable<Finding> Check(CampaignFigures analysis) =>
        analysis
            .Record.Boots.Select(boot => boot.MachineFile)
            .OfType<string>()
            .Distinct()
            .Select(file => new Finding(
                Id,
                Severity.Info,
                $"The topology came from the corrected machine file {file}, not from discovery. Nodes and pinning are only as right as that file."
            ));
}
