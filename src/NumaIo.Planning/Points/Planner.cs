using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Numa;
using NumaIo.Model.Text;

namespace NumaIo.Planning.Points;

/// <summary>Turns a campaign and a machine into points. Bad input gives <see cref="Plan.Problems"/>, all at once, and no points.</summary>
public static class Planner
{
    /// <summary>For one NUMA profile. At the default times this many take over three weeks, so more is taken for a mistake.</summary>
    public const int MostPoints = 10_000;

    public static Plan Create(Campaign campaign, Machine machine, PlanContext context)
    {
        var notes = new PlanNotes();
        var profile = context
            .KnownProfiles.Concat(NumaProfiles.BuiltIn)
            .FirstOrDefault(known => known.Name.Equals(context.NumaProfile, StringComparison.OrdinalIgnoreCase));
        var map = new NodeMap(machine, profile);
        var chosen = new TargetChooser(machine, map, notes).Choose(campaign, context);
        var targets = chosen.ConvertAll(choice => choice.Target);
        var counts = Counts(
            campaign,
            targets.Count,
            context.FixedOrder?.Count ?? campaign.Targets.Serials.Count,
            notes
        );
        var builder = new PointBuilder(campaign, context, targets, counts, map, notes);

        var checks = new PlanChecks(campaign, machine, map, notes);
        checks.Links(chosen);
        var placements = checks.Placements(builder.Swept);
        var measured = placements.Contains(Placement.EachNode) ? chosen : [.. chosen.Take(builder.Swept.Count)];
        var workloads = campaign.Workloads.Distinct().ToList();
        workloads.ForEach(workload => checks.Fit(workload, measured));
        notes.Problems.AddRange(StreamChecks.Problems(campaign));
        checks.Precondition(measured);

        var total = workloads.Count * placements.Sum(builder.Count);
        checks.PointCount(total * (campaign.Tuning?.Threads.Count ?? 1));
        var points = total is > 0 and <= MostPoints
            ? builder.Build(
                workloads.FindAll(workload => workload.Threads is >= 1 and <= Workload.MostThreads),
                placements
            )
            : [];
        if (campaign.Tuning is { } tuning && notes.Problems.Count == 0)
        {
            points = new SearchPoints(campaign, machine, context, chosen, map).Of(tuning, counts, placements);
        }

        notes.Problems.AddRange(SoakChecks.Problems(campaign, points));
        var written = points.Where(point => campaign.Precondition is not null || point.Workload.Writes);
        return new Plan
        {
            NumaProfile = context.NumaProfile,
            Targets = targets,
            Points = notes.Problems.Count == 0 ? points : [],
            Written = [.. written.SelectMany(point => point.Drives).Select(drive => drive.Target).Distinct()],
            Disks = machine.Drives,
            LeftOut = notes.LeftOut,
            Warnings = notes.Warnings,
            Problems = [.. notes.Problems.Distinct()],
        };
    }

    /// <summary>1, 2, 4 ... and all. A soak takes only all.</summary>
    internal static List<int> DefaultCounts(Campaign campaign, int drives) =>
        [
            .. Enumerable
                .Range(1, drives)
                .Where(count => count == drives || (int.IsPow2(count) && campaign.Soak is null)),
        ];

    /// <param name="named">How many drives were asked for. A missing one is reported once, not again as a count that is too high.</param>
    private static List<int> Counts(Campaign campaign, int drives, int named, PlanNotes notes)
    {
        if (drives == 0)
        {
            return [];
        }

        if (campaign.DriveCounts.Count == 0)
        {
            return DefaultCounts(campaign, drives);
        }

        var most = Math.Max(drives, named);
        if (campaign.DriveCounts.Where(count => count < 1 || count > most).ToList() is { Count: > 0 } impossible)
        {
            notes.Problems.Add(
                $"Drive count {Display.Ranges(impossible)} cannot be measured with {Display.Count(most, "drive")}. "
                    + $"Use {(most == 1 ? "a count of 1" : $"counts from 1 to {most}")}, or add drives."
            );
        }

        return
        [
            .. campaign
                .DriveCounts.Where(count => count >= 1)
                .Select(count => Math.Min(count, drives))
                .Distinct()
                .Order(),
        ];
    }
}
