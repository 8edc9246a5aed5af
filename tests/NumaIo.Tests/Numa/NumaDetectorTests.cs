using NumaIo.Model.Machines;
using NumaIo.Model.Numa;
using NumaIo.Tests.Planning;

namespace NumaIo.Tests.Numa;

public class NumaDetectorTests
{
    private const string Rome = "AMD EPYC 7702P";
    private const string Naples = "AMD EPYC 7401 24-Core Processor";
    private const string Xeon = "Intel(R) Xeon(R) Gold 5320 CPU @ 2.20GHz";
    private const string Xeon6 = "Intel(R) Xeon(R) 6972P";
    private const string Qemu = "QEMU Virtual CPU version 2.5+";

    [Theory]
    [InlineData("epyc-7702p-nps1", "nps1")]
    [InlineData("epyc-7702p-nps2", "nps2")]
    [InlineData("epyc-7702p-nps4", "nps4")]
    [InlineData("epyc-7702p-ccx", "ccx")]
    [InlineData("two-socket-smt-24", "nps1")]
    public void Each_example_machine_is_in_the_profile_that_it_claims(string name, string profile) =>
        Assert.Equal(profile, NumaDetector.Detect(Plans.Example(name), NumaProfiles.BuiltIn).Profile);

    [Theory]
    [InlineData(Rome, null, 1, 64, 16, 1, "nps1", "nps1")]
    [InlineData(Rome, null, 1, 64, 16, 2, "nps2", "nps2")]
    [InlineData(Rome, null, 1, 64, 16, 4, "nps4", "nps4")]
    [InlineData(Rome, null, 1, 64, 16, 16, "ccx", "ccx nps4-ccx")]
    [InlineData(Rome, 17763, 1, 128, 16, 2, null, "nps1 nps2")]
    [InlineData(Rome, 20348, 1, 128, 16, 2, "nps2", "nps2")]
    [InlineData(Rome, 17763, 1, 128, 16, 4, "nps4", "nps4")]
    [InlineData(Rome, 17763, 1, 192, 12, 3, "nps1", "nps1")]
    [InlineData(Rome, 17763, 1, 192, 12, 4, null, "nps2 nps4")]
    [InlineData(Rome, 17763, 2, 128, 32, 2, null, "nps0 nps1")]
    [InlineData(Rome, 20348, 2, 128, 32, 1, "nps0", "nps0")]
    [InlineData(Rome, 20348, 1, 32, 4, 4, null, "ccx nps4 nps4-ccx")]
    [InlineData(Rome, 20348, 1, 48, 6, 6, "ccx", "ccx")]
    [InlineData(Rome, 20348, 1, 8, 1, 1, "nps1", "ccx nps1")]
    [InlineData(Naples, 17763, 2, 48, 16, 8, "channel-interleave", "channel-interleave")]
    [InlineData(Naples, 17763, 2, 48, 16, 2, "die-interleave", "die-interleave")]
    [InlineData(Naples, 17763, 2, 48, 16, 1, "socket-interleave", "socket-interleave")]
    [InlineData(Xeon, 20348, 2, 104, 2, 2, "snc-off", "snc-off")]
    [InlineData(Xeon, 20348, 2, 104, 2, 4, "snc2", "snc2")]
    [InlineData(Xeon, 20348, 2, 96, 2, 8, "snc4", "snc4")]
    [InlineData(Xeon6, 26100, 2, 96, 2, 6, "snc3", "snc3")]
    [InlineData(Xeon6, 26100, 1, 192, 3, 3, "snc3", "snc3")]
    [InlineData(Xeon6, 17763, 1, 192, 1, 3, null, "snc-off snc3")]
    [InlineData(Xeon, 20348, 2, 100, 2, 10, null, "")]
    [InlineData(Qemu, 20348, 1, 8, 1, 4, null, "channel-interleave nps4 snc4")]
    public void The_profile_is_named_only_when_the_topology_tells(
        string model,
        int? build,
        int packages,
        int cpus,
        int l3s,
        int nodes,
        string? profile,
        string candidates
    )
    {
        var detection = NumaDetector.Detect(Machine(model, build, packages, cpus, l3s, nodes), NumaProfiles.BuiltIn);

        Assert.Equal((profile, candidates), (detection.Profile, string.Join(' ', detection.Candidates)));
    }

    [Fact]
    public void A_short_list_settles_L3_nodes_and_an_unknown_model()
    {
        Assert.Equal(
            "nps4-ccx",
            NumaDetector.Detect(Plans.Example("epyc-7702p-ccx"), Known("nps1", "nps4-ccx")).Profile
        );
        Assert.Equal(
            "nps4",
            NumaDetector.Detect(Machine(Qemu, null, 1, 8, 1, 4), Known("nps1", "nps2", "nps4")).Profile
        );
    }

    [Fact]
    public void A_short_list_does_not_pass_a_split_NPS1_for_NPS2()
    {
        var detection = NumaDetector.Detect(Machine(Rome, 17763, 1, 128, 16, 2), Known("nps2", "nps4"));

        Assert.Null(detection.Profile);
        Assert.Equal(["nps2"], detection.Candidates);
        Assert.Contains("splits a node of more than 64 CPUs. Say which with --numa-profile", detection.Explanation);
    }

    [Fact]
    public void Taking_L3_nodes_for_ccx_is_explained() =>
        Assert.Contains(
            "taken as ccx, though nps4-ccx would look the same",
            NumaDetector.Detect(Plans.Example("epyc-7702p-ccx"), NumaProfiles.BuiltIn).Explanation
        );

    [Theory]
    [InlineData(16, "ccx")]
    [InlineData(4, "nps4-ccx")]
    [InlineData(8, "")]
    public void Distances_tell_the_memory_domains_behind_L3_nodes(int nodesPerDomain, string candidates)
    {
        var ids = Enumerable.Range(0, 16).ToList();
        var nodes = ids.ConvertAll(from => new NumaNode(
            from,
            Distances: ids.ToDictionary(
                to => to,
                to =>
                    from == to ? 10
                    : from / nodesPerDomain == to / nodesPerDomain ? 11
                    : 12
            )
        ));

        var detection = NumaDetector.Detect(
            Plans.Example("epyc-7702p-ccx") with
            {
                Nodes = nodes,
            },
            NumaProfiles.BuiltIn
        );

        Assert.Equal((candidates, candidates), (detection.Profile ?? "", string.Join(' ', detection.Candidates)));
    }

    [Fact]
    public void A_node_without_CPUs_is_not_counted() =>
        Assert.Equal(
            "nps1",
            NumaDetector
                .Detect(Plans.Example("epyc-7702p-nps1") with { Nodes = [new(0), new(1)] }, NumaProfiles.BuiltIn)
                .Profile
        );

    [Fact]
    public void Unread_processors_contradict_nothing()
    {
        var detection = NumaDetector.Detect(Synthetic.Machine() with { Cpus = [] }, Known("nps1"));

        Assert.Null(detection.Profile);
        Assert.Equal(["nps1"], detection.Candidates);
    }

    private static List<NumaProfile> Known(params string[] names) =>
        [.. NumaProfiles.BuiltIn.Where(profile => names.Contains(profile.Name))];

    private static Machine Machine(string model, int? build, int packages, int cpus, int l3s, int nodes) =>
        Synthetic.Machine(cpus, nodes, drives: 0, cpus / l3s, packages) with
        {
            Host = new()
            {
                Os = OsKind.Windows,
                OsBuild = build,
                CpuModel = model,
            },
        };
}
