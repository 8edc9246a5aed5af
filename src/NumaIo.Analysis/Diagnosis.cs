using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Rules;
using NumaIo.Analysis.Validation;

namespace NumaIo.Analysis;

/// <summary>Runs every rule. A rule is a pure function, and stays silent when its evidence is missing.</summary>
internal static class Diagnosis
{
    // Findings of one severity keep this order, so what explains the figures comes before what qualifies them.
    private static readonly Func<CampaignFigures, IEnumerable<Finding>>[] Rules =
    [
        DamagedFileRule.Check,
        SoakRule.Check,
        RunFailedRule.Check,
        SharedDeviceRule.Check,
        CachedIoRule.Check,
        LatencyUnknownRule.Check,
        ImplausibleRule.Check,
        StallRule.Check,
        RateRule.Check,
        CpuSaturatedRule.Check,
        BackgroundLoadRule.OnPinnedCpus,
        SharedBottleneckRule.Check,
        SlowDriveRule.Check,
        DriveLimitedRule.Check,
        LinkDegradedRule.Check,
        LinkSaturatedRule.Check,
        KernelCostRisingRule.Check,
        KernelHotspotRule.Check,
        InterruptHotspotRule.Check,
        RemotePlacementRule.Check,
        FirmwareNodeRule.Check,
        ThermalThrottlingRule.Check,
        MediaErrorsRule.Check,
        CriticalWarningRule.Check,
        SystemEventsRule.Check,
        AboveRatingRule.Check,
        NotSteadyRule.Check,
        EarlySteadyRule.Check,
        NotPurgedRule.Check,
        UnknownStateRule.Check,
        StepFailedRule.Check,
        UnstableRule.Check,
        SoakRule.CheckBreaks,
        BackgroundLoadRule.Check,
        CpuTimesDisagreeRule.Check,
        CorrectedMachineRule.Check,
        HostSettingsRule.Check,
        TraceIncompleteRule.Check,
    ];

    public static IReadOnlyList<Finding> Of(CampaignFigures analysis) => [.. Rules.SelectMany(rule => rule(analysis))];

    /// <summary>Figures that may not be the drives' at all get no cause, nor do those that stalls pulled down.</summary>
    public static LeadingCause? LimitOfLead(CampaignFigures analysis, IReadOnlyList<Finding> findings)
    {
        if (analysis.Lead is not { SharesOneDevice: false, IsSkewed: false } lead)
        {
            return null;
        }

        var doubtful = findings.Any(finding =>
            finding.Id is CachedIoRule.Id or ImplausibleRule.Id && finding.Points.Contains(lead.Point.Id)
        );
        var cause = doubtful ? null : new Shortfall(analysis, lead).LeadingCause(findings);

        // Paced drives that lost nothing were held back by their pace, whatever else was full.
        return cause is { Share: null } && analysis.IsHeldByPace(lead) ? null : cause;
    }
}
