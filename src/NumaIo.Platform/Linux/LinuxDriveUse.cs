using NumaIo.Model.Machines;
using NumaIo.Platform.Probing;

namespace NumaIo.Platform.Linux;

/// <summary>Finds why a disk must not be written. It opens the disk only when the kernel's own tables show no reason.</summary>
internal sealed class LinuxDriveUse(SysFs sys)
{
    private readonly List<string> _reasons = [];

    public IReadOnlyList<string> Reasons(string name, long? capacityBytes)
    {
        var users = DevicesOn(name);
        CheckMounts(users);
        CheckSwap(users);
        CheckPools(users);
        if (_reasons.Count == 0)
        {
            CheckSectors(name, capacityBytes);
        }

        return [.. _reasons.Distinct().OrderBy(reason => DriveUse.KindOf(reason) is not (DriveUse.System or DriveUse.Boot))];
    }

    /// <summary>The disk, its partitions, and everything stacked on them.</summary>
    private List<string> DevicesOn(string disk)
    {
        var partitions = Entries($"/sys/block/{disk}").Where(entry => entry.StartsWith(disk, StringComparison.Ordinal)).ToList();
        if (partitions.Count > 0)
        {
            Add(DriveUse.Partitioned, string.Join(", ", partitions));
        }

        List<string> devices = [disk, .. partitions];
        for (var i = 0; i < devices.Count; i++)
        {
            foreach (var holder in Entries($"/sys/class/block/{devices[i]}/holders").Concat(LoopsOver(devices[i])).Except(devices).ToList())
            {
                Add(DriveUse.Held, holder);
                devices.Add(holder);
            }
        }

        return devices;
    }

    // A loop device neither lists itself as a holder nor opens its disk exclusively.
    private IEnumerable<string> LoopsOver(string device) => Entries("/sys/block")
        .Where(name => name.StartsWith("loop", StringComparison.Ordinal) && sys.Text($"/sys/block/{name}/loop/backing_file") == $"/dev/{device}");

    private void CheckMounts(List<string> devices)
    {
        Require(Mount.Table, sys.Read(Mount.Table));
        var numbers = devices.Select(device => Require($"the number of {device}", sys.Read($"/sys/class/block/{device}/dev"))?.Trim()).ToList();

        // btrfs and FUSE mounts carry a made-up number, so the source counts too.
        foreach (var mount in Mount.ReadAll(sys).Where(mount => numbers.Contains(mount.Number) || IsOneOf(devices, mount.Source)))
        {
            Add(mount.Point switch { "/" => DriveUse.System, "/boot" or "/boot/efi" or "/efi" => DriveUse.Boot, _ => DriveUse.Mounted }, mount.Point);
        }
    }

    private void CheckSwap(List<string> devices)
    {
        var areas = SysFs.Lines(Require("/proc/swaps", sys.Read("/proc/swaps"), mayBeAbsent: true)).Skip(1);
        foreach (var area in areas.Select(line => Mount.Unescape(SysFs.Words(line).FirstOrDefault(""))).Where(area => IsOneOf(devices, area)))
        {
            Add(DriveUse.Paging, area);
        }
    }

    // The mount table names only one member of a btrfs pool.
    private void CheckPools(List<string> devices)
    {
        foreach (var pool in Entries("/sys/fs/btrfs", mayBeAbsent: true))
        {
            if (Entries($"/sys/fs/btrfs/{pool}/devices", mayBeAbsent: true).Intersect(devices).Any())
            {
                Add(DriveUse.Pooled, $"btrfs {pool}");
            }
        }
    }

    private void CheckSectors(string name, long? capacityBytes)
    {
        if (capacityBytes is not { } capacity)
        {
            Add(DriveUse.Unreadable, "its size is unknown");
            return;
        }

        var number = sys.Text($"/sys/class/block/{name}/dev");
        var answer = sys.Ask($"signatures /dev/{name}", () => DiskEnds.Signatures($"/dev/{name}", number, capacity));
        if (answer.ErrorCode == Libc.Busy)
        {
            Add(DriveUse.Held, "opened exclusively by a process or the kernel");
            return;
        }

        _reasons.AddRange(SysFs.Lines(Require($"/dev/{name}", answer)));
    }

    private bool IsOneOf(List<string> devices, string source) =>
        source.StartsWith("/dev/", StringComparison.Ordinal) && devices.Contains(SysFs.NameOf(sys.Resolve(source) ?? source));

    private string[] Entries(string folder, bool mayBeAbsent = false) => SysFs.Lines(Require(folder, sys.Listing(folder), mayBeAbsent));

    private string? Require(string what, ProbeResult answer, bool mayBeAbsent = false)
    {
        if (answer.Data is null && !(mayBeAbsent && answer.ErrorCode == Libc.NoSuchFile))
        {
            Add(DriveUse.Unreadable, $"{what}: {answer.Error}");
        }

        return answer.Text;
    }

    private void Add(string kind, string detail) => _reasons.Add(DriveUse.Reason(kind, detail));
}
