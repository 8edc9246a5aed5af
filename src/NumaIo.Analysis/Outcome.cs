using NumaIo.Analysis.Validation;
using NumaIo.Model;
using NumaIo.Model.Results;

namespace NumaIo.Analysis;

/// <summary>What a results folder means to a script.</summary>
public static class Outcome
{
    /// <summary>The exit code of <c>run</c>.</summary>
    public static ExitCode Of(CampaignAnalysis analysis) =>
        analysis.Record.State switch
        {
            CampaignState.Interrupted => ExitCode.Interrupted,
            CampaignState.Paused => ExitCode.Paused,
            _ => analysis.Record.HasFailures ? ExitCode.Failed : OfVerdicts(analysis),
        };

    /// <summary>The exit code of <c>results</c>, which is 0 while the campaign runs. One that has stopped short has not passed.</summary>
    public static ExitCode OfVerdicts(CampaignAnalysis analysis) =>
        (analysis.Record.State, analysis.Verdicts?.Overall) switch
        {
            (not CampaignState.Running, VerdictResult.Fail) => ExitCode.CheckFailed,
            (not CampaignState.Running, VerdictResult.Inconclusive) => ExitCode.Inconclusive,
            _ => ExitCode.Done,
        };
}
