using NumaIo.Analysis;
using NumaIo.Import;
using NumaIo.Model.Results;
using NumaIo.Store;

namespace NumaIo.Cli.Inputs;

/// <summary>How every command opens a folder whose figures it shows or judges.</summary>
internal static class FolderAnalysis
{
    public static CampaignAnalysis Of(ResultsFolder folder, OtherSpecs? specs = null) =>
        Of(folder, specs?.Judge(folder.Read()) ?? folder.Read());

    public static CampaignAnalysis Of(ResultsFolder folder, CampaignRecord record) =>
        CampaignAnalysis.Of(KeptLatencies.AddTo(record, folder));
}
