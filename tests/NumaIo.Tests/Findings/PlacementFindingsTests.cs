using NumaIo.Analysis.Rules;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Points;
using NumaIo.Tests.Reports;
using static NumaIo.Tests.Findings.Made;

namespace NumaIo.Tests.Findings;

public class PlacementFindingsTests
{
    [Theory]
    [InlineData(55, 5, true)]
    [InlineData(45, 5, false)]
    [InlineData(55, 30, false)]
    public void Interrupts_are_a_hotspot_when_one_CPU_takes_far_more_than_the_rest(double hottest, double others, bool fires)
    {
        var run = Run([500], kernel: 60).WithCpu(cpu => cpu with { Dpc = cpu.Index == 0 ? hottest : cpu.Index < 4 ? others : 0 });
        Assert.Equal(fires ? ["interrupt-hotspot"] : [], Diagnose(run).Ids());
    }

    [Theory]
    [InlineData(16, 20, true)]
    [InlineData(16, 4, false)]
    [InlineData(8, 20, false)]
    public void Interrupts_are_a_hotspot_when_most_land_off_the_drives_node(int firstCpu, double percent, bool fires)
    {
        var run = Run([500]).WithCpu(cpu => cpu.Index >= firstCpu && cpu.Index < firstCpu + 8 ? cpu with { Kernel = percent, Interrupt = percent } : cpu);
        Assert.Equal(fires, Diagnose(run).Any(finding => finding.Id == "interrupt-hotspot" && finding.Seen.Contains("on node 1, away", StringComparison.Ordinal)));
    }

    [Theory]
    [InlineData(Locality.OtherPackage, true)]
    [InlineData(Locality.SamePackage, true)]
    [InlineData(Locality.SameMemoryDomain, false)]
    [InlineData(Locality.Unknown, false)]
    public void Threads_that_spilled_to_other_memory_are_a_warning(Locality locality, bool fires)
    {
        var run = Run([500, 500]).WithPlacement(drive => drive.Target.Key == "S2" ? drive with { Locality = locality } : drive);
        Assert.Equal(fires ? [("remote-placement", Severity.Warning, "S2")] : [], Diagnose(run).Select(finding => (finding.Id, finding.Severity, finding.Drives.Single())));
    }

    [Fact]
    public void The_remote_control_is_information_and_says_what_it_cost()
    {
        var remote = Run([400]).WithPlacement(drive => drive with { Locality = Locality.OtherPackage });

        var finding = Assert.Single(Diagnose(Run([500]), remote with { Point = remote.Point with { Id = "remote", Placement = Placement.Remote } }));

        Assert.Equal(("remote-placement", Severity.Info), (finding.Id, finding.Severity));
        Assert.Contains("80% of the IOPS of local", finding.Seen);
    }

    [Fact]
    public void Firmware_is_confirmed_when_its_node_is_fastest()
    {
        var finding = Assert.Single(SampleRecords.EachNode().Diagnose());
        Assert.Equal(("firmware-node", Severity.Info), (finding.Id, finding.Severity));
        Assert.Contains("82%", finding.Seen);
    }

    [Theory]
    [InlineData(600, Severity.Warning)]
    [InlineData(540, Severity.Info)]
    public void Firmware_is_doubted_when_another_node_is_clearly_faster(double thousands, Severity expected)
    {
        var record = SampleRecords.EachNode().WithRuns(run => run.Point.Id == "S2/3" ? Synthetic.Run(Server, run.Point, _ => thousands * 1000) : run);

        var finding = record.Diagnose().First(finding => finding.Id == "firmware-node");

        Assert.Equal(expected, finding.Severity);
        Assert.Equal(expected == Severity.Warning, finding.Seen.Contains("S2 gave 500K IOPS from its node 1, and 600K (from node 3)", StringComparison.Ordinal));
    }

    [Fact]
    public void A_drive_without_a_node_is_told_its_fastest()
    {
        var record = SampleRecords.EachNode().WithTargets(target => target with { Node = null });
        Assert.Contains("node 0 for S1 and node 1 for S2", Assert.Single(record.Diagnose()).Seen);
    }
}
