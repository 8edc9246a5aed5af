using NumaIo.Analysis.Figures;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Doctor;

/// <summary>The checks of the host's own settings and load.</summary>
internal static class HostChecks
{
    public const string ReportIt = "Please report it, with the file from numaio doctor --bundle FILE.";

    public static Check Elevation(Machine machine, HostFacts facts)
    {
        const string Id = "elevation";
        var (who, remedy) =
            machine.Host.Os == OsKind.Windows
                ? ("administrator", "Start PowerShell with Run as administrator.")
                : ("root", "Run numaio with sudo.");
        return facts.Elevated switch
        {
            true => new(Id, CheckStatus.Pass, $"Running as {who}."),
            false => new(
                Id,
                CheckStatus.Warning,
                $"Not running as {who}, so files can be measured but raw drives cannot.",
                remedy
            ),
            null => new(Id, CheckStatus.Unknown, $"Cannot tell whether this is running as {who}.", remedy),
        };
    }

    public static Check Topology(Machine machine)
    {
        const string Id = "topology";
        var forbidden = machine.Cpus.Count(cpu => !cpu.Allowed);
        var found =
            $"Found {Display.Count(machine.Cpus.Count, "CPU")}, {Display.Count(machine.NodeIds().Count, "node")} and {Display.Count(machine.Drives.Count, "drive")}.";
        if (machine.Cpus.Count == 0)
        {
            return new(
                Id,
                CheckStatus.Fail,
                "The processors could not be read, so no thread can be pinned.",
                $"{ReportIt} Until then, describe the machine with --machine FILE."
            );
        }

        if (forbidden > 0)
        {
            return new(
                Id,
                CheckStatus.Warning,
                $"{found} This process may not use {forbidden} of the CPUs.",
                "Start numaio outside the job, container or affinity mask that limits it."
            );
        }

        return machine.Unknowns.Count == 0
            ? new(Id, CheckStatus.Pass, found)
            : new(
                Id,
                CheckStatus.Unknown,
                $"{found} Unknown: {Display.Names(machine.Unknowns.Select(unknown => unknown.What))}.",
                "numaio topology gives the reasons."
            );
    }

    public static Check Power(Machine machine, HostFacts facts)
    {
        const string Id = "power-plan";
        var (setting, remedy) =
            machine.Host.Os == OsKind.Windows
                ? ("power plan", "Choose High performance: powercfg /setactive SCHEME_MIN.")
                : ("frequency governor", "Choose the performance governor: cpupower frequency-set -g performance.");
        return facts switch
        {
            { SavesPower: true } => new(
                Id,
                CheckStatus.Warning,
                $"The {setting} is {facts.PowerPlan}, which lets CPUs slow down and so adds latency.",
                remedy
            ),
            { SavesPower: false } => new(Id, CheckStatus.Pass, $"The {setting} is {facts.PowerPlan}."),
            { PowerPlan: not null } => new(
                Id,
                CheckStatus.Unknown,
                $"The {setting} is a custom one, {facts.PowerPlan}.",
                remedy
            ),
            _ => new(
                Id,
                CheckStatus.Unknown,
                $"The system shows no {setting}, so the firmware or a hypervisor may set the clock.",
                "Choose a performance profile in the BIOS."
            ),
        };
    }

    public static Check Hypervisor(HostFacts facts)
    {
        const string Id = "hypervisor";
        const string SwitchOff =
            "If production runs without Hyper-V and VBS, turn them off: bcdedit /set hypervisorlaunchtype off, then restart.";
        return facts switch
        {
            { Hypervisor: HypervisorRole.Guest } => new(
                Id,
                CheckStatus.Warning,
                $"This is a virtual machine{(facts.HypervisorVendor is { } vendor ? $" ({vendor})" : "")}, so its nodes, links and CPU times may not be the hardware's.",
                "Measure on bare metal for figures that describe the drives."
            ),
            { Vbs: true } => new(
                Id,
                CheckStatus.Warning,
                "Virtualisation-based security is running, which can add to the cost of each I/O.",
                SwitchOff
            ),
            { Hypervisor: HypervisorRole.Root } => new(
                Id,
                CheckStatus.Warning,
                "Windows runs on Hyper-V, so its CPU times leave out the hypervisor and any guests.",
                SwitchOff
            ),
            { Hypervisor: HypervisorRole.None } => new(Id, CheckStatus.Pass, "No hypervisor is running."),
            _ => new(
                Id,
                CheckStatus.Unknown,
                "Cannot tell whether a hypervisor is running.",
                "See msinfo32 or systemd-detect-virt."
            ),
        };
    }

    public static Check PendingRestart(HostFacts facts)
    {
        const string Id = "pending-restart";
        const string Remedy = "Restart before a campaign, and hold back updates until it has ended.";
        return facts.RestartPending switch
        {
            true => new(
                Id,
                CheckStatus.Warning,
                "An update is waiting for a restart. If it changes the OS build, a campaign cannot go on after that restart.",
                Remedy
            ),
            false => new(Id, CheckStatus.Pass, "The system shows no update that is waiting for a restart."),
            null => new(Id, CheckStatus.Unknown, "Cannot tell whether an update is waiting for a restart.", Remedy),
        };
    }

    public static Check OtherPrograms(Machine machine, HostFacts facts)
    {
        const string Id = "background-load";
        var message =
            $"Other programs are keeping {Display.Number(facts.BackgroundCpus, 1)} of {Display.Count(machine.Cpus.Count, "CPU")} busy.";
        return facts.BackgroundCpus is null
                ? new(
                    Id,
                    CheckStatus.Unknown,
                    "CPU times could not be read, so runs will have no CPU figures.",
                    ReportIt
                )
            : BackgroundLoad.IsHeavy(facts.BackgroundCpus, machine.Cpus.Count)
                ? new(Id, CheckStatus.Warning, message, BackgroundLoad.Remedy)
            : new(Id, CheckStatus.Pass, message);
    }
}
