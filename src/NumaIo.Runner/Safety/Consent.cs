using NumaIo.Model.Machines;
using NumaIo.Planning.Points;
using NumaIo.Runner.Requests;

namespace NumaIo.Runner.Safety;

/// <summary>Sets the serials in <c>--destroy-data-on</c> against a plan, before any I/O.</summary>
public static class Consent
{
    public const string Flag = "--destroy-data-on";

    /// <summary>A warning for serials that the campaign has no use for.</summary>
    public static IEnumerable<string> Unused(RunRequest request, Plan plan)
    {
        var unused = request
            .DestroyDataOn.Where(serial => !plan.Destroys.Any(target => Same(serial, target.Serial)))
            .ToList();
        if (unused.Count > 0)
        {
            yield return $"{Flag} names {string.Join(", ", unused)}, which this campaign does not write. The flag only allows writes; --drives chooses the drives.";
        }
    }

    /// <summary>The drives that the plan writes and that no consent makes writable.</summary>
    public static IEnumerable<Target> Refused(Plan plan) =>
        plan.Destroys.Where(target =>
            plan.Disks.Where(disk => Same(disk.Serial, target.Serial)).ToList()
                is not [{ InUse: [], Offline: not true, ReadOnly: not true }]
        );

    internal static bool Covers(RunRequest request, string? serial) =>
        request.DestroyDataOn.Any(given => Same(given, serial));

    /// <summary>As the planner matches serials. A blank one matches nothing.</summary>
    internal static bool Same(string? one, string? other) =>
        !string.IsNullOrWhiteSpace(one) && one.Trim().Equals(other?.Trim(), StringComparison.OrdinalIgnoreCase);

    internal static IEnumerable<string> Problems(RunRequest request, Plan plan, bool offersClearing)
    {
        List<Drive> unasked = [];
        foreach (var target in plan.Destroys)
        {
            var disks = plan.Disks.Where(disk => Same(disk.Serial, target.Serial)).ToList();
            if (disks is not [var disk])
            {
                yield return $"Writing to {target.Path} is refused, because its serial does not name exactly one disk.";
            }
            else if (disk.InUse.Count > 0)
            {
                yield return InUse(disk, offersClearing);
            }
            else if (WriteProtection.Of(disk) is { } protection)
            {
                yield return $"Writing to {Name(disk)} is refused, because it is {protection.State}. "
                    + $"If no virtual machine or other server uses it, run this as an administrator or root:\n      {protection.Command}";
            }
            else if (!Covers(request, disk.Serial))
            {
                unasked.Add(disk);
            }
        }

        if (unasked.Count > 0)
        {
            var why = request.Campaign.Precondition is null
                ? "The campaign writes"
                : "The campaign preconditions its drives, even for reads";
            yield return $"{why}, which destroys all data on {string.Join(", ", unasked.Select(Name))}. "
                + $"If the data can go, name each serial in {Flag} SERIAL,... or choose other drives with --drives."
                + (
                    request.Campaign.Workloads.Any(workload => workload.Writes)
                        ? ""
                        : " To only read them, add --no-precondition."
                );
        }

        // The user expects these to be tested, so leaving them out would pass for a result.
        var writes =
            request.Campaign.Precondition is not null || request.Campaign.Workloads.Any(workload => workload.Writes);
        foreach (
            var disk in plan.Disks.Where(disk =>
                writes
                && disk.InUse.Count > 0
                && Covers(request, disk.Serial)
                && plan.LeftOut.Any(left => left.Path == disk.Path)
            )
        )
        {
            yield return InUse(disk, offersClearing);
        }

        var absent = request
            .DestroyDataOn.Where(serial =>
                !string.IsNullOrWhiteSpace(serial) && !plan.Disks.Any(disk => Same(serial, disk.Serial))
            )
            .ToList();
        if (
            writes
            && absent.Count > 0
            && request.Campaign is { Validation: not null, Targets: { Serials: [], Files: [], ScratchFiles: 0 } }
        )
        {
            yield return $"{Flag} names {string.Join(", ", absent)}, which this machine does not have, so the other drives could pass without it. "
                + "Check it with numaio topology, or choose the drives with --drives.";
        }
    }

    private static string Name(Drive disk) => $"{disk.Serial} ({disk.Model ?? "unknown model"} at {disk.Path})";

    private static string InUse(Drive disk, bool offersClearing)
    {
        var how = disk.Path.StartsWith('#') ? "run this in an elevated PowerShell" : "unmount it and run this as root";
        var advice =
            offersClearing && ClearingCommand.For(disk) is { } command
                ? $"NumaIo never clears a disk. If all that it holds can go, {how}:\n      {command}"
                : "Choose other drives with --drives.";
        return $"Writing to {Name(disk)} is refused, because it is in use: {string.Join("; ", disk.InUse)}. {advice}";
    }
}
