using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Rules;
using NumaIo.Analysis.Validation;
using NumaIo.Model.Results;

namespace NumaIo.Analysis;

/// <summary>Everything that the console, JSON, CSV and HTML say about a results folder.</summary>
public sealed record CampaignAnalysis : CampaignFigures
{
    private CampaignAnalysis(CampaignRecord record)
        : base(record)
    {
        Findings = Diagnosis.Of(this);
        Verdicts = Verdicts.Of(this, Findings);
    }

    /// <summary>The gravest first.</summary>
    public IReadOnlyList<Finding> Findings { get; init; }

    /// <summary>Null when the campaign requires nothing.</summary>
    public Verdicts? Verdicts { get; }

    public static CampaignAnalysis Of(CampaignRecord record) => new(record);
}
