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
        RunFailedRule.Check,
        SharedDeviceRule.Check,
        CachedIoRule.Check,
        LatencyUnknownRule.Check,
        ImplausibleRule.Check,
        CpuSaturatedRule.Check,
        SharedBottleneckRule.Check,
        SlowDriveRule.Check,
        DriveLimitedRule.Check,
        LinkDegradedRule.Check,
        LinkSaturatedRule.Check,
        KernelCostRisingRule.Check,
        InterruptHotspotRule.Check,
        RemotePlacementRule.Check,
        FirmwareNodeRule.Check,
        ThermalThrottlingRule.Check,
        MediaErrorsRule.Check,
        CriticalWarningRule.Check,
        SystemEventsRule.Check,
        AboveRatingRule.Check,
        NotSteadyRule.Check,
        UnknownStateRule.Check,
        StepFailedRule.Check,
        UnstableRule.Check,
        BackgroundLoadRule.Check,
        CpuTimesDisagreeRule.Check,
        CorrectedMachineRule.Check,
        HostSettingsRule.Check,
    ];

    public static IReadOnlyList<Finding> Of(CampaignFigures analysis) =>
        [.. Rules.SelectMany(rule => rule(analysis)).OrderByDescending(finding => finding.Severity)];
}
