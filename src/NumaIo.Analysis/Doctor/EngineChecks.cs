using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;

namespace NumaIo.Analysis.Doctor;

/// <summary>The checks of the engine, and of NumaIo's view of the machine against DiskSpd's.</summary>
internal static class EngineChecks
{
    private static readonly Version NewIssueLoop = new(2, 2);

    public static Check Engine(EngineView engine)
    {
        const string Id = "engine";
        if (engine.Identity is not { } identity)
        {
            return new(
                Id,
                CheckStatus.Fail,
                engine.Problem ?? "No engine was found.",
                "Install the engine, or name a working one with --engine-path FILE."
            );
        }

        var message =
            $"{(identity.Kind == EngineKind.Diskspd ? "DiskSpd" : "fio")} {identity.Version} is at {engine.Executable}.";
        if (engine.TrialFailure is { } failure)
        {
            return new(
                Id,
                CheckStatus.Fail,
                $"{message} Its one-second trial failed: {failure}",
                "Check that security software lets it run, and that TEMP is on a local disk."
            );
        }

        if (engine.Is32Bit)
        {
            return new(
                Id,
                CheckStatus.Warning,
                $"{message} It is a 32-bit build, which can use only 32 CPUs of a group.",
                "Use the diskspd.exe in the release's amd64 or arm64 folder."
            );
        }

        return
            identity.Kind == EngineKind.Diskspd
            && Version.TryParse(string.Join('.', (identity.Version ?? "").Split('.').Take(2)), out var version)
            && version < NewIssueLoop
            ? new(
                Id,
                CheckStatus.Warning,
                $"{message} Version 2.2 changed how I/O is issued, so results from before it do not compare with later ones.",
                "Unless you need to match older results, get the latest from https://github.com/microsoft/diskspd/releases."
            )
            : new(Id, CheckStatus.Pass, message);
    }

    public static Check Topology(Machine machine, EngineView engine)
    {
        const string Id = "diskspd-topology";
        if (engine.Topology is not { } theirs)
        {
            return NotCompared(Id, engine, "DiskSpd reported no topology.");
        }

        var ours = machine.Cpus.Select(cpu => cpu.Id).ToHashSet();
        if (!ours.SetEquals(theirs.Cpus))
        {
            return new(
                Id,
                CheckStatus.Fail,
                $"NumaIo sees CPUs {CpuId.Describe(ours)} and DiskSpd {CpuId.Describe(theirs.Cpus)}, so pinning cannot be trusted.",
                HostChecks.ReportIt
            );
        }

        // Only CPUs that DiskSpd places are compared: before 2.2 it sees just one group of a node that spans several.
        var difference = machine
            .Cpus.Where(cpu => theirs.Nodes.GetValueOrDefault(cpu.Id, cpu.Node) != cpu.Node)
            .Select(cpu => $"NumaIo puts CPU {cpu.Id} on node {cpu.Node} and DiskSpd on node {theirs.Nodes[cpu.Id]}")
            .FirstOrDefault()
            ?? Unmatched(machine, theirs.Packages, cpu => cpu.Package, "package")
            ?? Unmatched(machine, theirs.Cores, cpu => cpu.Core, "core");
        return difference is null
            ? new(Id, CheckStatus.Pass, "DiskSpd reports the same CPUs, cores, nodes and packages.")
            : new(
                Id,
                CheckStatus.Warning,
                $"{difference}.",
                $"Try the latest DiskSpd. If it differs too, placement may be wrong. {HostChecks.ReportIt}"
            );
    }

    public static Check CpuTimes(EngineView engine)
    {
        const string Id = "diskspd-cpu-times";
        return engine is not { OurCpu: { Count: > 0 } ours, EngineCpu: { Count: > 0 } theirs }
                ? NotCompared(Id, engine, "NumaIo or DiskSpd read no CPU times.")
            : CpuAgreement.Difference(ours, theirs) is { } difference
                ? new(
                    Id,
                    CheckStatus.Warning,
                    $"CPU times disagree: {difference}.",
                    $"Run doctor again on a quiet machine. If they still differ, doubt the CPU figures. {HostChecks.ReportIt}"
                )
            : new(Id, CheckStatus.Pass, "DiskSpd reports the same CPU times over a one-second run.");
    }

    private static string? Unmatched(
        Machine machine,
        IReadOnlyList<IReadOnlyList<CpuId>> theirs,
        Func<Cpu, int> part,
        string noun
    )
    {
        var ours = machine.Cpus.GroupBy(part, cpu => cpu.Id).Select(CpuId.Describe).ToHashSet();
        return theirs
            .Select(CpuId.Describe)
            .Where(cpus => !ours.Contains(cpus))
            .Select(cpus => $"DiskSpd takes CPUs {cpus} for one {noun}, and NumaIo does not")
            .FirstOrDefault();
    }

    private static Check NotCompared(string id, EngineView engine, string otherwise) =>
        new(
            id,
            CheckStatus.Unknown,
            "Not compared. "
                + (
                    engine.Identity is null || engine.TrialFailure is not null
                        ? "DiskSpd did not run."
                        : engine.TrialSkipped ?? otherwise
                )
        );
}
