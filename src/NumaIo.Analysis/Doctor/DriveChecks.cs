using NumaIo.Model.Machines;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Doctor;

/// <summary>The checks of how the NVMe drives are attached.</summary>
internal static class DriveChecks
{
    public const string LinkRemedy =
        "Reseat the drive, and check the slot's generation, its bifurcation in the BIOS, the cable and the backplane.";

    private const int Server2025 = 26100;
    private const string NativeDriver = "nvmedisk";
    private const string BehindAController =
        "Behind VMD or a RAID card the system cannot see it; turn VMD off in the BIOS to find out.";

    public static Check Driver(Machine machine, HostFacts facts) => Over(machine, "nvme-driver", (id, drives) =>
        {
            var known = drives.FindAll(drive => drive.Driver is not null);
            var drivers = known.GroupBy(drive => $"{drive.Driver} {drive.DriverVersion}".Trim()).ToList();
            var message =
                $"NVMe driver: {string.Join("; ", drivers.Select(alike => $"{alike.Key} for {Names(alike)}"))}.";
            var native = known.Exists(drive =>
                drive.Driver!.Contains(NativeDriver, StringComparison.OrdinalIgnoreCase)
            );
            return drivers.Count switch
            {
                0 => new(
                    id,
                    CheckStatus.Unknown,
                    "The NVMe driver could not be read.",
                    "numaio topology gives the reason."
                ),
                > 1 => new(
                    id,
                    CheckStatus.Warning,
                    $"{message} Drives on different drivers do not compare.",
                    "Install one driver for all the drives that you measure."
                ),
                _ when native => new(id, CheckStatus.Pass, $"{message} This is the native NVMe path."),
                _ when facts.NativeNvmeRequested == true => new(
                    id,
                    CheckStatus.Warning,
                    $"{message} The registry asks for the native NVMe path, but no drive is on it.",
                    "It needs Server 2025 with KB5066835 or later, the in-box stornvme driver, and a restart."
                ),
                _ when machine.Host.OsBuild >= Server2025 => new(
                    id,
                    CheckStatus.Pass,
                    $"{message} The native NVMe path of Server 2025 is not in use.",
                    "It may cost less CPU for each I/O: measure with and without it, then use numaio compare."
                ),
                _ => new(id, CheckStatus.Pass, message),
            };
        });

    public static Check Links(Machine machine) => Over(machine, "pcie-links", (id, drives) =>
        {
            var degraded = drives
                .Where(drive => drive.Pcie?.IsDegraded == true)
                .GroupBy(drive => drive.Pcie!.DescribeLink())
                .Select(alike => $"{Names(alike)} at {alike.Key}")
                .ToList();
            var unknown = drives.FindAll(drive =>
                drive.Pcie is not { Speed: not null, Width: not null, MaxSpeed: not null, MaxWidth: not null }
            );
            return degraded.Count > 0
                    ? new(
                        id,
                        CheckStatus.Warning,
                        $"PCIe runs below the drive's ability: {string.Join("; ", degraded)}.",
                        LinkRemedy
                    )
                : unknown.Count > 0
                    ? new(id, CheckStatus.Unknown, $"The PCIe link of {Names(unknown)} is unknown.", BehindAController)
                : new(id, CheckStatus.Pass, "Every NVMe drive's link is at its full speed and width.");
        });

    public static Check Nodes(Machine machine) =>
        Over(machine, "drive-nodes", (id, drives) =>
            drives.FindAll(drive => drive.Node is null) is { Count: > 0 } homeless && machine.NodeIds().Count > 1
                ? new(
                    id,
                    CheckStatus.Warning,
                    $"Firmware reports no node for {Names(homeless)}, so threads cannot be placed locally.",
                    "Update the BIOS, or find the fastest node with the each-node placement and put it in a machine file for --machine."
                )
                : new(id, CheckStatus.Pass, "Every NVMe drive's node is known.")
        );

    public static Check Vectors(Machine machine) => Over(machine, "interrupt-vectors", (id, drives) =>
        {
            var few = drives.FindAll(drive =>
                drive.Pcie?.InterruptVectors is > 0 and var vectors && vectors < machine.Cpus.Count
            );
            var unknown = drives.FindAll(drive => drive.Pcie?.InterruptVectors is not > 0);
            var cpus = Display.Count(machine.Cpus.Count, "CPU");
            return few.Count > 0
                    ? new(
                        id,
                        CheckStatus.Warning,
                        $"Fewer interrupt vectors than CPUs: {Names(few)}, with as few as {few.Min(drive => drive.Pcie!.InterruptVectors)} for {cpus}. Some I/Os will complete on another CPU.",
                        "Turn SMT off or raise the drive's queue count if it allows that, and watch for the interrupt-hotspot finding."
                    )
                : unknown.Count > 0
                    ? new(
                        id,
                        CheckStatus.Unknown,
                        $"The interrupt vectors of {Names(unknown)} are unknown.",
                        BehindAController
                    )
                : new(id, CheckStatus.Pass, $"Every NVMe drive has enough interrupt vectors for {cpus}.");
        });

    public static Check State(Machine machine) => Over(machine, "drive-state", (id, drives) =>
        {
            // A disk that is in use may be offline for good reason, and would not be written anyway.
            var blocked = (
                from drive in drives
                let protection = WriteProtection.Of(drive)
                where drive.InUse.Count == 0 && protection is not null
                select (Text: $"{drive.Serial ?? drive.Path} is {protection.State}", protection.Command)
            ).ToList();
            if (blocked.Count > 0)
            {
                return new(
                    id,
                    CheckStatus.Warning,
                    $"A campaign that writes would be refused: {string.Join("; ", blocked.Select(drive => drive.Text))}.",
                    $"If no virtual machine or other server uses them, run: {string.Join("; ", blocked.Select(drive => drive.Command))}"
                );
            }

            return drives.FindAll(drive => drive.ReadOnly is null) is [_, ..] unknown
                ? new(
                    id,
                    CheckStatus.Unknown,
                    $"Cannot tell whether the system keeps {Names(unknown)} offline or read-only.",
                    "numaio topology gives the reason."
                )
                : new(id, CheckStatus.Pass, "No free NVMe drive is offline or read-only.");
        });

    private static Check Over(Machine machine, string id, Func<string, List<Drive>, Check> check) =>
        machine.Drives.Where(drive => drive.IsNvme).ToList() is { Count: > 0 } drives
            ? check(id, drives)
            : new(id, CheckStatus.Unknown, "No NVMe drive was found.");

    private static string Names(IEnumerable<Drive> drives) =>
        Display.Names(drives.Select(drive => drive.Serial ?? drive.Path));
}
