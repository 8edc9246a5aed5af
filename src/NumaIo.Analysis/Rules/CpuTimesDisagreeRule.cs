using NumaIo.Analysis.Doctor;
using NumaIo.Analysis.Figures;

namespace NumaIo.Analysis.Rules;

public static class CpuTimesDisagreeRule
{
    public const string Id = "cpu-times-disagree";

    internal static IEnumerable<Finding> Check(CampaignFigures analysis)
    {
        var differing = (
            from point in analysis.Points
            from run in point.Runs
            where run is { Cpu.Count: > 0, EngineCpu.Count: > 0 }
            let difference = CpuAgreement.Difference(run.Cpu!, run.EngineCpu!)
            where difference is not null
            select (Point: point, Difference: difference)
        ).ToList();
        if (analysis.Quotable(differing, run => run.Point) is [var first, ..])
        {
            var points = differing.ConvertAll(run => run.Point);
            yield return new Finding(
                Id,
                points.WarningLevel(),
                $"NumaIo and DiskSpd disagree on CPU time: with {analysis.Name(first.Point)}, {first.Difference}.",
                "The load changed at the edge of a short window, or one of them misreads this machine. IOPS and latency are not affected.",
                "Doubt the CPU figures. If longer runs disagree too, report it with the file from numaio doctor --bundle."
            )
            {
                Detail = analysis.Extent(points),
                Quoted = first.Point,
            }.About(points);
        }
    }
}
