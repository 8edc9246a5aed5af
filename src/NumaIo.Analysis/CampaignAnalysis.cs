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
        var findings = Diagnosis.Of(this);
        Limit = Diagnosis.LimitOfLead(this, findings);
        Findings =
        [
            .. findings.OrderByDescending(finding =>
                (
                    finding.Severity,
                    ReferenceEquals(finding, Limit?.Finding),
                    ReferenceEquals(finding.Suspicion?.Point ?? Lead, Lead)
                )
            ),
        ];
        Verdicts = Verdicts.Of(this, Findings);
    }

    /// <summary>The gravest first.</summary>
    public IReadOnlyList<Finding> Findings { get; init; }

    /// <summary>What holds back the headline's point. Null when the runs cannot tell.</summary>
    public LeadingCause? Limit { get; }

    /// <summary>For a reader: errors, then the headline's cause, so that the first advice belongs to the headline.</summary>
    public IReadOnlyList<Finding> FindingsToShow =>
        [
            .. Findings
                .OrderByDescending(finding => finding.Severity == Severity.Error)
                .ThenByDescending(finding => ReferenceEquals(finding, Limit?.Finding)),
        ];

    /// <summary>Null when the campaign requires nothing.</summary>
    public Verdicts? Verdicts { get; }

    public static CampaignAnalysis Of(CampaignRecord record) => new(record);
}
