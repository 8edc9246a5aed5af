using NumaIo.Analysis.Figures;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Metrics;
using NumaIo.Model.Text;

namespace NumaIo.Planning.Points;

/// <summary>Warns of a run that will give too few I/Os for a percentile that is to be judged.</summary>
internal static class ShortRunChecks
{
    // Quicker than any flash drive.
    private const double LeastLatencyMs = 0.01;

    public static IEnumerable<string> Warnings(Campaign campaign, ValidationSettings settings, Plan plan)
    {
        var ratings = plan
            .Targets.Select(settings.SpecOf)
            .OfType<DriveSpec>()
            .Distinct()
            .SelectMany(spec => spec.Ratings)
            .ToList();
        var ratingsOf = ratings
            .SelectMany(rating => rating.Among(campaign), (rating, workload) => (rating, workload))
            .ToLookup(pair => pair.workload, pair => pair.rating);
        var ofWhole = settings with { Requirements = [.. settings.Requirements.Where(one => one.Stream is null)] };
        return campaign
            .Workloads.SelectMany(workload =>
                (workload.Streams?.Select(stream => OfStream(campaign, settings, workload, stream)) ?? []).Prepend(
                    Warning(campaign, ofWhole, workload, [.. ratingsOf[workload]])
                )
            )
            .OfType<string>()
            .Distinct();
    }

    /// <summary>Null when no percentile is judged, or neither a rate nor a rating tells the pace.</summary>
    public static double? SecondsNeeded(ValidationSettings settings, Workload workload, List<Rating> ratings)
    {
        var iops = workload.RateIops ?? ratings.Min(rating => RatedIops(rating, workload));
        var hardest = Hardest(settings, workload, ratings);
        return hardest?.IosNeeded / (iops * hardest?.ShareOf(workload.WritePercent));
    }

    // As a workload of its own, with only the limits that name it.
    private static string? OfStream(Campaign campaign, ValidationSettings settings, Workload whole, Workload stream)
    {
        var own = settings
            .Requirements.Where(requirement => requirement.Covers(whole) && requirement.PartOf(whole) == stream)
            .Select(requirement => requirement with { Workload = null, Stream = null });
        var alone = stream with { Name = $"{whole.Name}/{stream.Name}", DurationSeconds = whole.DurationSeconds };
        return Warning(campaign, settings with { Requirements = [.. own] }, alone, []);
    }

    private static Metric? Hardest(ValidationSettings settings, Workload workload, List<Rating> ratings) =>
        settings
            .Requirements.Where(requirement => requirement.Covers(workload))
            .Select(requirement => requirement.Metric)
            .Concat(ratings.Select(rating => rating.Metric))
            .Where(metric => metric.IosNeeded is not null)
            .MaxBy(metric => metric.IosNeeded / RateOf(metric, workload, ratings));

    private static double RateOf(Metric metric, Workload workload, List<Rating> ratings) =>
        workload.PerStream().Sum(stream => ExpectedIops(stream, ratings).Iops * metric.ShareOf(stream.WritePercent));

    private static string? Warning(
        Campaign campaign,
        ValidationSettings settings,
        Workload workload,
        List<Rating> ratings
    )
    {
        var hardest = Hardest(settings, workload, ratings);
        if (hardest is null)
        {
            return null;
        }

        var rate = RateOf(hardest, workload, ratings);
        var basis = workload.Streams is null
            ? ExpectedIops(workload, ratings).Basis
            : "At the most that its streams can do";
        var timing = campaign.TimingOf(workload);
        var shortest = timing.EarlyStop?.MinSeconds ?? timing.DurationSeconds;
        if (rate * shortest >= hardest.IosNeeded)
        {
            return null;
        }

        var remedy = campaign.Soak is null ? "Run it for" : "Make each part of the soak";
        var early = timing.EarlyStop is null ? "" : ", after which it may stop early,";
        return $"The {hardest.Label} of {workload.Name} needs {Display.Number(hardest.IosNeeded)} {hardest.Ios}. {basis}, {Display.Time(shortest)}{early} gives {Display.Number(rate * shortest)}, "
            + $"and the verdict is then inconclusive. {remedy} at least {IoCount.TimeFor(hardest, rate)}.";
    }

    private static (double Iops, string Basis) ExpectedIops(Workload workload, List<Rating> ratings)
    {
        if (workload.RateIops is { } paced)
        {
            return (paced, $"At its rate of {Display.Brief(paced)} IOPS");
        }

        return ratings.Min(rating => RatedIops(rating, workload)) is { } rated
            ? (rated, $"At the {Display.Brief(rated)} IOPS that its spec implies")
            : (IopsAt(LeastLatencyMs, workload), $"Even at {Display.Brief(LeastLatencyMs * 1000)} us for each I/O");
    }

    public static double? RatedIops(Rating rating, Workload workload)
    {
        var value = rating.Rated.Value / rating.Rated.InThisUnit(1, rating.Metric.Unit);
        return rating.Metric.Unit switch
        {
            MetricUnit.Iops => value,
            MetricUnit.MibPerSecond => value * (1 << 20) / workload.BlockSize,
            _ when rating.Metric.Merge == Merge.MeanPerIo
                    && rating.Metric.ShareOf(workload.WritePercent) == 1
                    && value is { } mean => IopsAt(mean, workload),
            _ => null,
        };
    }

    // Little's law.
    private static double IopsAt(double latencyMs, Workload workload) => Rating.Depth(workload) * 1000 / latencyMs;
}
