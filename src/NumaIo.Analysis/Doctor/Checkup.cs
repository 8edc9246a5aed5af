using NumaIo.Model.Machines;
using NumaIo.Model.Results;

namespace NumaIo.Analysis.Doctor;

/// <summary>Whether a host is fit to measure on.</summary>
public sealed record Checkup(IReadOnlyList<Check> Checks)
{
    private const string Tracing = "tracing";

    /// <summary>The gravest status, leaving out what could not be checked, and tracing, which no figure needs.</summary>
    public CheckStatus Status =>
        Checks
            .Where(check => check.Id != Tracing)
            .Select(check => check.Status)
            .Where(status => status != CheckStatus.Unknown)
            .DefaultIfEmpty(CheckStatus.Unknown)
            .Max();

    /// <param name="obstacle">Why no trace could be recorded, and the fix.</param>
    public Checkup WithTracing(string? obstacle) =>
        new([
            .. Checks,
            obstacle is null
                ? new(Tracing, CheckStatus.Pass, "--trace has what it needs. doctor --self-test records a trace.")
                : new(Tracing, CheckStatus.Warning, "--trace will not work, though campaigns will.", obstacle),
        ]);

    public static Checkup Of(Machine machine, HostFacts facts, EngineView engine) =>
        new([
            HostChecks.Elevation(machine, facts),
            EngineChecks.Engine(engine),
            HostChecks.Topology(machine),
            HostChecks.Power(machine, facts),
            HostChecks.Hypervisor(facts),
            HostChecks.OtherPrograms(machine, facts),
            HostChecks.PendingRestart(facts),
            DriveChecks.Driver(machine, facts),
            DriveChecks.Links(machine),
            DriveChecks.Nodes(machine),
            DriveChecks.Vectors(machine),
            DriveChecks.State(machine),
            .. machine.Host.Os == OsKind.Windows
                ?
                [
                    FilterDrivers.Check(machine, facts),
                    EngineChecks.Topology(machine, engine),
                    EngineChecks.CpuTimes(engine),
                ]
                : Array.Empty<Check>(),
        ]);
}
