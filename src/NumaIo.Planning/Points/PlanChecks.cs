using NumaIo.Analysis.Preconditioning;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;

namespace NumaIo.Planning.Points;

/// <summary>Whether a campaign suits a machine and its targets, pinning aside.</summary>
internal sealed class PlanChecks(Campaign campaign, Machine machine, NodeMap map, PlanNotes notes)
{
    private const int SmallestSector = 512;

    public void Links(List<ChosenTarget> targets)
    {
        var degraded = targets.FindAll(chosen => chosen.Drive?.Pcie is { IsDegraded: true });
        if (degraded.Count > 0)
        {
            notes.Warnings.Add(
                $"Degraded PCIe link: {Display.List(degraded.Select(chosen => $"{chosen.Target.Key} at {chosen.Drive!.Pcie!.DescribeLink()}"))}. "
                    + $"{Effect(degraded, targets)} Check the slot, the cable and the BIOS link settings."
            );
        }
    }

    public void Fit(Workload workload, List<ChosenTarget> targets)
    {
        void Refuse(Func<ChosenTarget, bool> test, Func<string, string> problem)
        {
            if (targets.Where(test).Select(chosen => chosen.Target).ToList() is { Count: > 0 } unfit)
            {
                notes.Problems.Add($"Workload {workload.Name} {problem(Target.List(unfit))}");
            }
        }

        if (workload.Threads is < 1 or > Workload.MostThreads)
        {
            notes.Problems.Add(
                $"Workload {workload.Name} has {workload.Threads} threads per drive. Use 1 to {Workload.MostThreads}."
            );
        }

        if (workload.Streams is { } streams)
        {
            streams.ToList().ForEach(stream => Fit(stream with { Name = $"{workload.Name}/{stream.Name}" }, targets));
            return;
        }

        var block = Display.Size(workload.BlockSize);
        foreach (
            var sector in targets
                .Select(Sector)
                .Distinct()
                .Where(sector => workload.BlockSize < sector || workload.BlockSize % sector != 0)
        )
        {
            Refuse(
                chosen => Sector(chosen) == sector,
                names =>
                    $"has block size {block}, and unbuffered I/O to {names} needs whole sectors. Use a multiple of {Display.Size(sector)}."
            );
        }

        Refuse(
            chosen => chosen.Target.SizeBytes < workload.BlockSize,
            names => $"has block size {block}, which is larger than {names}. Use a smaller block or a larger target."
        );
        Refuse(
            chosen =>
                chosen.Target.SizeBytes >= workload.BlockSize
                && chosen.Target.SizeBytes / workload.BlockSize < BlocksNeeded(workload, chosen.Target),
            names =>
                $"has too few blocks of {block} in {names} to keep its threads apart. Use a smaller block, fewer threads or a larger target."
        );
        Refuse(
            chosen => workload.Writes && chosen.Target.Kind == TargetKind.File,
            names =>
                $"writes, and NumaIo only reads files that it did not create: {names}. Name files that do not exist yet."
        );
    }

    public void Precondition(List<ChosenTarget> targets)
    {
        var filled = targets
            .Where(_ => campaign.Precondition is not null)
            .Select(chosen => chosen.Target)
            .ToLookup(target => target.Kind == TargetKind.File);
        if (filled[true].Any())
        {
            notes.Problems.Add(
                $"Preconditioning writes, and NumaIo only reads files that it did not create: {Target.List(filled[true])}. "
                    + "Name files that do not exist yet, or remove \"precondition\"."
            );
        }

        if (campaign.Precondition is { Purge: true } && filled[false].Any(target => target.Kind == TargetKind.Scratch))
        {
            notes.Warnings.Add("Only whole drives are purged. Neither files nor the drives under them are trimmed.");
        }

        if (
            filled[false].Where(target => target.SizeBytes is not >= FillProgress.SmallestTargetBytes).ToList() is
            { Count: > 0 } unsized
        )
        {
            notes.Problems.Add(
                $"Preconditioning cannot fill {Target.List(unsized)}: the capacity is unknown or under {Display.Size(FillProgress.SmallestTargetBytes)}. "
                    + "Choose other drives, or remove \"precondition\"."
            );
        }
    }

    public void PointCount(long points)
    {
        if (points > Planner.MostPoints)
        {
            notes.Problems.Add(
                $"The campaign has {Display.Number(points)} points, and the limit is {Display.Number(Planner.MostPoints)}. "
                    + "Shorten its lists, or split it into several."
            );
        }

        // Under another of the campaign's NUMA profiles there may be a remote node.
        if (points == 0 && notes.Problems.Count == 0 && campaign.NumaProfiles.Count <= 1)
        {
            notes.Problems.Add(
                "There is nothing to measure: remote needs several nodes, and drives whose nodes are known. Add another placement, such as local."
            );
        }
    }

    /// <summary>The campaign's placements that can be carried out here.</summary>
    public List<Placement> Placements(List<Target> swept)
    {
        var placements = campaign.Placements.Distinct().ToList();
        if (map.Cpus.Count == 0)
        {
            if (placements.RemoveAll(placement => placement != Placement.Unpinned) > 0)
            {
                notes.Problems.Add(
                    machine.Cpus.Count == 0
                        ? "The machine's CPUs are unknown, so nothing can be pinned. Pass a corrected machine file with --machine, or use placement unpinned."
                        : "A cpuset or job forbids every CPU, so nothing can be pinned. Start NumaIo outside it."
                );
            }

            return placements;
        }

        if (map.Cpus.Count < machine.Cpus.Count)
        {
            notes.Warnings.Add(
                $"A cpuset or job forbids {machine.Cpus.Count - map.Cpus.Count} of the {machine.Cpus.Count} CPUs, and the plan leaves them out. "
                    + "Start NumaIo outside it to use the whole machine."
            );
        }

        var homeless = swept.FindAll(target => map.HomeOf(target) is null);
        if (homeless.Count > 0 && placements.Contains(Placement.Local))
        {
            notes.Warnings.Add(
                $"The nearest node with CPUs is unknown for {Target.List(homeless)}. Their threads take any free cores, which may not be local. "
                    + (
                        homeless[0].Kind == TargetKind.Raw
                            ? "Give each drive's node in a corrected machine file, with --machine."
                            : "To measure locality, use NVMe drives."
                    )
            );
        }

        if (placements.Contains(Placement.Remote) && WhyNotRemote(swept, homeless) is { } reason)
        {
            notes.Warnings.Add($"Placement remote is skipped: {reason}.");
            placements.Remove(Placement.Remote);
        }

        return placements;
    }

    private static string Effect(List<ChosenTarget> degraded, List<ChosenTarget> targets) =>
        degraded switch
        {
            _ when degraded.Count == targets.Count => "No drive has a full link, so the baseline is limited too.",
            _ when degraded[0] == targets[0] =>
                "That includes the baseline, since the order was fixed when the campaign began.",
            _ when targets.TakeLast(degraded.Count).SequenceEqual(degraded) => "Such drives go last in the sweep.",
            _ => "The order stays as it was when the campaign began.",
        };

    private string? WhyNotRemote(List<Target> swept, List<Target> homeless)
    {
        if (map.UsableNodes is [var only] && (homeless.Count > 0 || swept.Exists(target => map.HomeOf(target) == only)))
        {
            return "all usable CPUs are on one node";
        }

        return homeless.Count > 0 ? $"the farthest node is unknown for {Target.List(homeless)}" : null;
    }

    // The first block of a raw drive is never written.
    private static int BlocksNeeded(Workload workload, Target target) =>
        (workload.Pattern == AccessPattern.Sequential ? workload.Threads : 1)
        + (workload.Writes && target.Kind == TargetKind.Raw ? 1 : 0);

    private static int Sector(ChosenTarget chosen) =>
        chosen.Drive?.SectorBytes is > 0 and var bytes ? bytes : SmallestSector;
}
