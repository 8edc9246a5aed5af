using NumaIo.Analysis.Figures;
using NumaIo.Model.Points;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

/// <summary>Names the module behind a rise in kernel time per I/O, or a filter that takes much of that time.</summary>
public static class KernelHotspotRule
{
    public const string Id = "kernel-hotspot";

    private const double LargeShare = 0.2;

    internal static IEnumerable<Finding> Check(CampaignFigures analysis) =>
        [
            .. Explain(analysis, KernelCostRisingRule.Rises(analysis), rise =>
                $"From {rise.From.DriveCount} to {analysis.Name(rise.To)}"
            ),
            .. Explain(analysis, BetweenProfiles(analysis), rise =>
                $"From {rise.From.Point.NumaProfile} to {rise.To.Point.NumaProfile} at {analysis.Name(rise.To)}"
            ),
            .. Filters(analysis),
        ];

    internal static string Advice(string module) =>
        KernelModule.Named(module)?.Try
        ?? $"Find out what installed {module}, and compare another version of it, or a run without it.";

    private static string? WhatItIs(string module) =>
        KernelModule.Named(module) is { } known ? $"{module} is {known.Is}." : null;

    // Each point against the profile in which it is cheapest.
    private static IEnumerable<KernelRise> BetweenProfiles(CampaignFigures analysis) =>
        from point in analysis.Points
        where point is { KernelTime: not null, KernelCost.Mean: > 0, Point.NumaProfile: not null }
        group point by (point.Point.Workload, point.Point.Placement, point.Point.NameInSeries()) into alike
        let cheapest = alike.MinBy(one => one.KernelCost!.Mean)!
        from dearer in alike
        let rise = new KernelRise(cheapest, dearer)
        where dearer.Point.NumaProfile != cheapest.Point.NumaProfile && rise.IsClear
        select rise;

    // One finding for each module. That no module is named is said only of the rise that would be quoted.
    private static IEnumerable<Finding> Explain(
        CampaignFigures analysis,
        IEnumerable<KernelRise> rises,
        Func<KernelRise, string> span
    )
    {
        KernelRise? Worst(IEnumerable<KernelRise> some) =>
            analysis.Quotable(some, rise => rise.To).MaxBy(rise => (rise.CostsIops, rise.Ratio));

        var traced = rises.Where(rise => rise.Attribution is not null).ToList();
        foreach (var same in traced.GroupBy(rise => rise.Attribution!.Module))
        {
            var worst = Worst(same)!;
            if (same.Key is not null || ReferenceEquals(worst, Worst(traced)))
            {
                yield return Describe(worst, span(worst)).About([.. same.Select(rise => rise.To)]);
            }
        }
    }

    private static Finding Describe(KernelRise rise, string span)
    {
        var attribution = rise.Attribution!;
        var seen = Display.Sentences(
            $"{span}, kernel time per I/O rose from {Display.Brief(rise.From.KernelCost!.Mean)} to {Display.Brief(rise.To.KernelCost!.Mean)} microseconds.",
            attribution.Sentence(rise.To.Machine?.Host.Os)
        );
        if (attribution.Module is { } module)
        {
            return Naming(rise.CostsIops ? Severity.Warning : Severity.Info, seen, rise.To, module);
        }

        var advice = attribution.Kind switch
        {
            AttributionKind.NoSingleDriver => "Compare the report's flame graphs, and NUMA profiles.",
            AttributionKind.TooFewSamples => "Trace a heavier load, with a duration of 10 s or more.",
            _ => "Check for other programs, and measure again with more repeats.",
        };
        return new(Id, Severity.Info, seen, Advice: advice) { Quoted = rise.To };
    }

    private static IEnumerable<Finding> Filters(CampaignFigures analysis)
    {
        var large =
            from point in analysis.Points
            let time = point.KernelTime
            where time?.Samples >= KernelTime.LeastSamples
            from module in time!.Modules
            where KernelModule.Named(module.Module)?.Role == ModuleRole.Filter
            where module.MicrosecondsPerIo - time.Margin(module.Module) >= LargeShare * time.Total
            select (Point: point, Time: module, Share: module.MicrosecondsPerIo / time.Total);
        foreach (var same in large.GroupBy(one => one.Time.Module))
        {
            var (point, time, share) = analysis.Quotable(same, one => one.Point).MaxBy(one => one.Share);
            var points = same.Select(one => one.Point).ToList();
            var place =
                point.Point.Kind == PointKind.Solo
                    ? $"{point.Drives[0].Target.Key} alone{analysis.SetUp(point)}"
                    : analysis.Name(point);
            var seen =
                $"With {place}, {same.Key} took {Display.Brief(time.MicrosecondsPerIo)} of the {Display.Brief(point.KernelTime!.Total)} microseconds of kernel time per I/O ({Wording.Share(share)}).";
            yield return Naming(points.WarningLevel(), seen, point, same.Key).About(points);
        }
    }

    private static Finding Naming(Severity severity, string seen, PointSummary point, string module) =>
        new(Id, severity, seen, WhatItIs(module), Advice(module))
        {
            Module = module,
            Quoted = point,
            Detail = point.KernelTime![module].Functions is [var busiest, ..]
                ? $"The busiest function there is {busiest.Name}, with {Display.Brief(busiest.MicrosecondsPerIo)} microseconds."
                : null,
        };
}
