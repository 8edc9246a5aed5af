using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Investigating;
using NumaIo.Analysis.Rules;
using NumaIo.Analysis.Tuning;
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
        Findings = Ranked(findings);
        Tuning = TuningResult.Of(record);

        // Not even what a drive's health log gains during an experiment may change a verdict.
        Verdicts =
            record.Campaign.Validation is not null && record.RunsFor(RunPurpose.Experiment).Any()
                ? Of(record.WithoutInvestigation()).Verdicts
                : Verdicts.Of(this, Findings);
        Trail = Trail.Of(this);
        if (Trail?.Apply(findings) is { } tested)
        {
            Confirmed =
            [
                .. tested
                    .Where(finding => finding.LostIops is not null && ReferenceEquals(finding.Tested, Lead))
                    .OrderByDescending(finding => finding.LostIops),
            ];
            Limit = Confirmed is [var dearest, ..]
                ? new(dearest, Share: null)
                : Diagnosis.LimitOfLead(this, tested.FindAll(finding => finding.Status != FindingStatus.Refuted));
            Findings = Ranked(tested);
        }
    }

    /// <summary>Null for a folder that has not been investigated.</summary>
    public Trail? Trail { get; }

    /// <summary>The limits that experiments confirmed at the headline's point, dearest first.</summary>
    public IReadOnlyList<Finding> Confirmed { get; } = [];

    /// <summary>The gravest first.</summary>
    public IReadOnlyList<Finding> Findings { get; init; }

    /// <summary>What holds back the headline's point. Null when the runs cannot tell.</summary>
    public LeadingCause? Limit { get; }

    /// <summary>For a reader: errors, then the headline's cause, so that the first advice belongs to the headline.</summary>
    public IReadOnlyList<Finding> FindingsToShow =>
        [
            .. Findings
                .OrderByDescending(finding => finding.Severity == Severity.Error)
                .ThenByDescending(finding => ReferenceEquals(finding, Limit?.Finding))
                .ThenByDescending(finding => finding.Status == FindingStatus.Confirmed),
        ];

    /// <summary>Null when the campaign requires nothing.</summary>
    public Verdicts? Verdicts { get; }

    /// <summary>The searches of <c>tune</c>. Empty for a sweep.</summary>
    public IReadOnlyList<TuningResult> Tuning { get; }

    public static CampaignAnalysis Of(CampaignRecord record) => new(record);

    private List<Finding> Ranked(IEnumerable<Finding> findings) =>
        [
            .. findings.OrderByDescending(finding =>
                (
                    finding.Severity,
                    ReferenceEquals(finding, Limit?.Finding),
                    ReferenceEquals(finding.Suspicion?.Point ?? Lead, Lead)
                )
            ),
        ];
}
