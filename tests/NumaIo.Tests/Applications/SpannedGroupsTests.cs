using NumaIo.Tests.Snapshots;
using static NumaIo.Tests.Applications.ApplicationCampaigns;

namespace NumaIo.Tests.Applications;

public class SpannedGroupsTests
{
    [Theory]
    [InlineData(1, true)]
    [InlineData(2, false)]
    public void Binding_to_a_node_that_spans_processor_groups_is_warned_of(int nodes, bool warned)
    {
        using var folder = new TempFolder();
        var machine = folder.Write("m.json", Model.Text.JsonFormat.Write(Synthetic.Machine(cores: 128, nodes)));

        var plan = CommandLine
            .Run([
                "plan",
                folder.Write("c.json", With(App("solver", ["solver.exe"], "each-node"))),
                "--machine",
                machine,
            ])
            .Expect(0);

        Assert.Equal(warned, plan.Stdout.Contains("may come from 64 of those 128 CPUs", StringComparison.Ordinal));
    }
}
