using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Metrics;
using NumaIo.Model.Points;
using NumaIo.Model.Text;

namespace NumaIo.Planning.Points;

/// <summary>Says, before hours are spent, what a plan could never judge.</summary>
public static class ValidationChecks
{
    public static IEnumerable<string> Problems(Campaign campaign, Plan plan)
    {
        if (campaign.Validation is not { } settings || plan.Points.Count == 0)
        {
            yield break;
        }

        if (
            settings.Requirements.Any(requirement => requirement.Metric == MetricTable.Scaling)
            && !(
                plan.Points.Any(point => point.Drives.Count > 1)
                && plan.Points.Any(point => point.Drives.Count == 1 && point.Kind != PointKind.EachNode)
            )
        )
        {
            yield return "A scaling efficiency is required, which needs runs of one drive and of several. Use two or more drives with a count of 1 among the counts, or remove it.";
        }

        foreach (var problem in Twins(settings.Specs))
        {
            yield return problem;
        }
    }

    public static IEnumerable<string> Twins(IEnumerable<DriveSpec> specs) =>
        specs
            .GroupBy(spec => (spec.Model?.ToUpperInvariant(), spec.CapacityBytes))
            .Where(same => same.Count() > 1)
            .Select(twins =>
                $"The specs {Display.List(twins.Select(spec => spec.Name))} are for the same drives. Give each a model or capacity of its own, or merge their ratings."
            );

    /// <summary>What the campaign's reader cannot check before the ratings have given their workloads.</summary>
    public static IEnumerable<string> OfAddedWorkloads(Campaign campaign)
    {
        foreach (
            var workload in campaign.Workloads.Where(workload => workload.QueueDepth > CampaignValues.MostQueueDepth)
        )
        {
            yield return $"A rated depth of {Rating.Depth(workload)} puts more than {CampaignValues.MostQueueDepth} I/Os on a thread. Check \"totalQueueDepth\" in the spec.";
        }

        var names = Display.List(campaign.Workloads.Select(workload => workload.Name).Distinct());
        foreach (
            var unmet in campaign.Validation!.Requirements.Where(requirement =>
                !campaign.Workloads.Any(requirement.Covers)
            )
        )
        {
            yield return $"{unmet.Metric.Key} is required of {unmet.Workload ?? $"the workloads that have {unmet.Metric.Ios}"}, and no workload fits. They are: {names}.";
        }
    }

    public static IEnumerable<string> Warnings(Campaign campaign, Plan plan) =>
        campaign.Validation is { } settings && plan.Points.Count > 0
            ?
            [
                .. plan
                    .Targets.GroupBy(settings.SpecOf)
                    .SelectMany(drives => OfSpec(campaign, settings, drives.Key, [.. drives])),
                .. settings.PassedOver(plan.Targets),
                .. OfPoints(campaign, settings, plan),
                .. ShortRunChecks.Warnings(campaign, settings, plan),
            ]
            : [];

    private static IEnumerable<string> OfSpec(
        Campaign campaign,
        ValidationSettings settings,
        DriveSpec? spec,
        List<Target> drives
    )
    {
        if (spec is null)
        {
            if (settings.Specs.Count > 0)
            {
                yield return $"No drive spec matches {Target.List(drives)} ({Kinds(drives)}), so no rating is judged there. Name one with --spec; see: numaio profiles template";
            }

            yield break;
        }

        if (drives.FindAll(drive => !spec.Matches(drive)) is { Count: > 0 } others)
        {
            yield return $"The spec {spec.Name} is for another model or capacity than {Target.List(others)} ({Kinds(others)}). It is applied because it is the only one named.";
        }

        var paced = spec
            .Ratings.Where(rating => rating.Rate is null)
            .SelectMany(rating => rating.Among(campaign))
            .Where(campaign.Paces)
            .ToList();
        if (paced.Count > 0)
        {
            yield return $"A rate limit or think time paces {Display.Names(paced.Select(workload => workload.Name))}, and the spec {spec.Name} rates unpaced loads, so those verdicts will be inconclusive. Remove the pacing to have them judged.";
        }

        foreach (
            var rating in spec
                .Ratings.Where(rating => rating.Among(campaign.Workloads).Count == 0)
                .DistinctBy(rating => rating.Describe())
        )
        {
            var depths = rating
                .Alike(campaign.Workloads)
                .Select(workload => $"{Rating.Depth(workload)}")
                .Distinct()
                .ToList();
            yield return $"The spec {spec.Name} rates {rating.Describe()}, which the campaign does not run{(depths.Count > 0 ? $" (it has {Display.List(depths)})" : "")}, so that "
                + (
                    settings.OnlyMeasured
                        ? "is not judged."
                        : "will be inconclusive. Add such a workload, or set \"onlyMeasured\": true under \"validation\"."
                );
        }
    }

    private static IEnumerable<string> OfPoints(Campaign campaign, ValidationSettings settings, Plan plan)
    {
        var judged = plan
            .Targets.Select(settings.SpecOf)
            .OfType<DriveSpec>()
            .SelectMany(spec => spec.Ratings)
            .SelectMany(rating =>
                rating.Among(campaign).Where(workload => !rating.IsPacedOtherwise(campaign, workload))
            )
            .Concat(
                campaign.Workloads.Where(workload =>
                    settings.Requirements.Any(requirement => requirement.Covers(workload))
                )
            )
            .ToList();
        if (judged.Count == 0)
        {
            yield break;
        }

        if (
            judged.Exists(workload => workload.Writes)
            && (campaign.Precondition is null || plan.Targets.Any(target => target.Kind != TargetKind.Raw))
        )
        {
            yield return "Writes are judged only in steady state, so their verdicts will be inconclusive. Precondition raw drives to have them judged.";
        }

        var points = plan
            .Points.Where(point =>
                point.Kind != PointKind.EachNode && point.Placement == ValidationSettings.JudgedPlacement(campaign)
            )
            .ToList();
        var unused = plan
            .Targets.Except(points.SelectMany(point => point.Drives).Select(drive => drive.Target))
            .ToList();
        var neverAlone = plan
            .Targets.Except(unused)
            .Except(points.Where(point => point.Drives.Count == 1).Select(point => point.Drives[0].Target))
            .ToList();
        if (unused.Count > 0)
        {
            yield return $"No point that is judged has {Target.List(unused)}, so their verdicts will be inconclusive. Raise the drive count, or name fewer drives.";
        }

        if (neverAlone.Count > 0)
        {
            yield return $"Judged only together with other drives: {Target.List(neverAlone)}. Set \"solo\": true to judge each alone as well.";
        }

        if (!campaign.Placements.Contains(Placement.Local))
        {
            yield return "Only the local placement can fail a drive, so a shortfall in this campaign will be inconclusive.";
        }
    }

    private static string Kinds(IEnumerable<Target> drives) =>
        Display.List(
            drives
                .Select(drive => $"{drive.Model ?? "unknown model"} at {Display.Capacity(drive.SizeBytes)}")
                .Distinct()
        );
}
