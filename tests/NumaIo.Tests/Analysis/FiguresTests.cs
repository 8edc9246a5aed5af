using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Machines;
using NumaIo.Model.Metrics;
using NumaIo.Model.Points;
using NumaIo.Model.Results;

namespace NumaIo.Tests.Analysis;

public class FiguresTests
{
    private static readonly Machine Machine = Synthetic.Machine();

    private static IReadOnlyList<PointSummary> Points(params RunStep[] runs) => CampaignAnalysis.Of(Synthetic.Record(Machine, runs)).Points;

    private static RunStep Run(int drives, Func<int, double> iops, int repeat = 1) =>
        Synthetic.Run(Machine, Synthetic.Point(Machine, drives), iops, kernel: 85, user: 7, repeat);

    [Fact]
    public void Pinned_cpus_and_the_machine_are_reported_apart()
    {
        var four = Points(Run(1, _ => 520_000), Run(4, _ => 400_000))[1];

        Assert.Equal(1_600_000, four.Iops!.Mean);
        Assert.Equal((85, 7), (four.PinnedKernelPercent, four.PinnedUserPercent));
        Assert.Equal(21.25, four.MachineKernelPercent);
        Assert.Equal(8.5, four.KernelMicrosecondsPerIo!.Mean, precision: 9);
        Assert.Equal(400.0 / 520, four.ScalingEfficiency!.Value, precision: 9);
        Assert.Equal(EfficiencyBasis.FirstDrive, four.EfficiencyBasis);
    }

    [Fact]
    public void Solo_runs_give_the_true_efficiency()
    {
        var pair = Synthetic.Point(Machine, 2);
        var solo = Synthetic.Run(Machine, pair with { Id = "solo", Kind = PointKind.Solo, Drives = [pair.Drives[1]] }, _ => 100);

        var both = Points(Run(1, _ => 300), solo, Run(2, drive => drive == 0 ? 300 : 100))[2];

        Assert.Equal((1, EfficiencyBasis.Solo), (both.ScalingEfficiency, both.EfficiencyBasis));
    }

    [Fact]
    public void Mean_latency_is_weighted_by_count_and_p99_is_the_worst_drives()
    {
        var point = Points(Run(2, drive => drive == 0 ? 96_000 : 32_000))[0];

        Assert.Equal(2, point.MeanLatencyMs!.Mean, precision: 9);
        Assert.Equal((8, PercentileBasis.WorstDrive), (point.P99LatencyMs, point.P99Basis));
    }

    [Fact]
    public void Percentiles_of_repeats_are_merged_from_histograms()
    {
        var point = Points(
            Run(1, _ => 100) with { Latency = new([1_000_000, 9_000_000], [97, 3]) },
            Run(1, _ => 100, repeat: 2) with { Latency = new([2_000_000], [900]) })[0];

        Assert.Equal((2, PercentileBasis.Histogram), (point.P99LatencyMs, point.P99Basis));
    }

    [Fact]
    public void Repeats_give_a_t_interval_and_a_failed_run_is_in_no_figure()
    {
        var point = Points(Run(1, _ => 90), Run(1, _ => 100, 2), Run(1, _ => 110, 3), Run(1, _ => 9999, 4) with { Failure = "cut short" })[0];

        Assert.Equal(100, point.Iops!.Mean);
        Assert.Equal(24.841, point.Iops.Margin!.Value, precision: 3);
        Assert.Single(point.FailedRuns);
    }

    [Fact]
    public void What_was_not_measured_is_null()
    {
        var point = Points(Run(2, _ => 100) with { Cpu = null })[0];

        Assert.All([point.Iops!.Margin, point.PinnedKernelPercent, point.MachineKernelPercent, point.KernelMicrosecondsPerIo?.Mean, point.ScalingEfficiency], Assert.Null);
    }
}
