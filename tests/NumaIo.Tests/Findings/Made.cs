using NumaIo.Analysis;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Model.Results;

namespace NumaIo.Tests.Findings;

/// <summary>Synthetic campaigns for the rules, in thousands of IOPS. S1 to S8 are dealt round four nodes, so S1 and S5 share node 0.</summary>
internal static class Made
{
    public static Machine Server { get; } = Synthetic.Machine();

    public static RunStep Run(double[] thousands, double kernel = 40, double user = 5, Machine? machine = null) =>
        Synthetic.Run(machine ?? Server, Synthetic.Point(machine ?? Server, thousands.Length), position => thousands[position] * 1000, kernel, user);

    public static double[] Each(int drives, double thousands) => [.. Enumerable.Repeat(thousands, drives)];

    /// <param name="number">1 for S1.</param>
    public static RunStep Solo(int number, double thousands)
    {
        var all = Synthetic.Point(Server, number);
        return Synthetic.Run(Server, all with { Id = $"solo/S{number}", Kind = PointKind.Solo, Drives = [all.Drives[^1]] }, _ => thousands * 1000);
    }

    public static RunStep WithCpu(this RunStep run, Func<CpuUsage, CpuUsage> change) => run with { Cpu = [.. run.Cpu!.Select(change)] };

    public static RunStep WithPlacement(this RunStep run, Func<PlacedTarget, PlacedTarget> change) =>
        run with { Point = run.Point with { Drives = [.. run.Point.Drives.Select(change)] } };

    public static RunStep Unpinned(this RunStep run) => run.WithPlacement(drive => drive with { Cpus = [], Locality = Locality.Unknown });

    public static Machine WithDrives(this Machine machine, Func<Drive, Drive> change) => machine with { Drives = [.. machine.Drives.Select(change)] };

    public static IReadOnlyList<Finding> Diagnose(params RunStep[] runs) => Server.Diagnose(runs);

    public static IReadOnlyList<Finding> Diagnose(this Machine machine, params RunStep[] runs) => Synthetic.Record(machine, runs).Diagnose();

    /// <summary>Leaves out the note that no made-up drive was preconditioned.</summary>
    public static IReadOnlyList<Finding> Diagnose(this CampaignRecord record) => [.. CampaignAnalysis.Of(record).Findings.Where(finding => finding.Id != "unknown-state")];

    public static string[] Ids(this IEnumerable<Finding> findings) => [.. findings.Select(finding => finding.Id)];

    public static Finding One(this IEnumerable<Finding> findings, string id) => Assert.Single(findings, finding => finding.Id == id);
}
