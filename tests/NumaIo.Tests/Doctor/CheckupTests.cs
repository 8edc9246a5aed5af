using NumaIo.Analysis.Doctor;
using NumaIo.Engines.DiskSpd;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Tests.Findings;

namespace NumaIo.Tests.Doctor;

public class CheckupTests
{
    private static readonly Machine Server = Synthetic
        .Machine(cores: 4, nodes: 2, drives: 2)
        .WithDrives(drive =>
            drive with
            {
                Driver = "stornvme",
                ReadOnly = false,
                Filters = ["partmgr"],
                Pcie = drive.Pcie! with { InterruptVectors = 4 },
            }
        );

    private static readonly HostFacts Facts = new()
    {
        Elevated = true,
        PowerPlan = "High performance",
        SavesPower = false,
        Hypervisor = HypervisorRole.None,
        BackgroundCpus = 0.1,
        RestartPending = false,
        Volumes = [new([@"C:\"], "#0", [])],
    };

    private const string Topology = """
        <ProcessorTopology><Group Group="0" ActiveProcessorMask="0xf"/>
        <Node Node="0"><Group Group="0" Mask="0x3"/></Node><Node Node="1"><Group Group="0" Mask="0xc"/></Node>
        <Socket Socket="0"><Group Group="0" Mask="0xf"/></Socket><Core Group="0" Core="0" Mask="0x1"/></ProcessorTopology>
        """;

    private static readonly EngineView Engine = new()
    {
        Identity = new(EngineKind.Diskspd, "2.2.0"),
        Topology = DiskSpdTopology.Read(Topology),
        OurCpu = [new(0, 0, 10, 60)],
        EngineCpu = [new(0, 0, 12, 55)],
    };

    private static readonly Dictionary<string, (Checkup Checkup, string Id, CheckStatus Status)> Faults = new()
    {
        ["Not running as administrator"] = (
            Of(facts: Facts with { Elevated = false }),
            "elevation",
            CheckStatus.Warning
        ),
        ["Balanced"] = (
            Of(facts: Facts with { PowerPlan = "Balanced", SavesPower = true }),
            "power-plan",
            CheckStatus.Warning
        ),
        ["virtual machine"] = (
            Of(facts: Facts with { Hypervisor = HypervisorRole.Guest }),
            "hypervisor",
            CheckStatus.Warning
        ),
        ["runs on Hyper-V"] = (
            Of(facts: Facts with { Hypervisor = HypervisorRole.Root }),
            "hypervisor",
            CheckStatus.Warning
        ),
        ["based security"] = (
            Of(facts: Facts with { Hypervisor = HypervisorRole.Root, Vbs = true }),
            "hypervisor",
            CheckStatus.Warning
        ),
        ["2.0 of 4 CPUs"] = (Of(facts: Facts with { BackgroundCpus = 2 }), "background-load", CheckStatus.Warning),
        ["waiting for a restart"] = (
            Of(facts: Facts with { RestartPending = true }),
            "pending-restart",
            CheckStatus.Warning
        ),
        ["no drive is on it"] = (
            Of(facts: Facts with { NativeNvmeRequested = true }),
            "nvme-driver",
            CheckStatus.Warning
        ),
        ["vendor for S2"] = (WithS2(drive => drive with { Driver = "vendor" }), "nvme-driver", CheckStatus.Warning),
        ["S2 at 8 GT/s x2"] = (
            WithS2(drive => drive with { Pcie = drive.Pcie! with { Width = 2 } }),
            "pcie-links",
            CheckStatus.Warning
        ),
        ["no node for S2"] = (WithS2(drive => drive with { Node = null }), "drive-nodes", CheckStatus.Warning),
        ["3 for 4 CPUs"] = (
            WithS2(drive => drive with { Pcie = drive.Pcie! with { InterruptVectors = 3 } }),
            "interrupt-vectors",
            CheckStatus.Warning
        ),
        ["S2 is offline"] = (WithS2(drive => drive with { Offline = true }), "drive-state", CheckStatus.Warning),
        ["Scanner on S2"] = (
            WithS2(drive => drive with { Filters = ["Scanner"] }),
            "filter-drivers",
            CheckStatus.Warning
        ),
        ["may not use 4"] = (
            Of(Server with { Cpus = [.. Server.Cpus.Select(cpu => cpu with { Allowed = false })] }),
            "topology",
            CheckStatus.Warning
        ),
        ["could not be read"] = (
            Of(Server with { Cpus = [] }, engine: Engine with { Topology = null }),
            "topology",
            CheckStatus.Fail
        ),
        ["is not at"] = (Of(engine: new() { Problem = "DiskSpd is not at 'x'." }), "engine", CheckStatus.Fail),
        ["wrote no report"] = (
            Of(engine: Engine with { TrialFailure = "DiskSpd wrote no report." }),
            "engine",
            CheckStatus.Fail
        ),
        ["32-bit"] = (Of(engine: Engine with { Is32Bit = true }), "engine", CheckStatus.Warning),
        ["2.2 changed"] = (
            Of(engine: Engine with { Identity = new(EngineKind.Diskspd, "2.0.21a") }),
            "engine",
            CheckStatus.Warning
        ),
        ["and DiskSpd 0:0-2"] = (
            WithTopology("ActiveProcessorMask=\"0xf", "ActiveProcessorMask=\"0x7"),
            "diskspd-topology",
            CheckStatus.Fail
        ),
        ["0:2 on node 1 and DiskSpd on node 2"] = (
            WithTopology("Node=\"1", "Node=\"2"),
            "diskspd-topology",
            CheckStatus.Warning
        ),
        ["0:0-1 for one core"] = (WithTopology("Mask=\"0x1", "Mask=\"0x3"), "diskspd-topology", CheckStatus.Warning),
        ["0:0-2 for one package"] = (
            WithTopology(" Mask=\"0xf", " Mask=\"0x7"),
            "diskspd-topology",
            CheckStatus.Warning
        ),
        ["DiskSpd 5% kernel"] = (
            Of(engine: Engine with { EngineCpu = [new(0, 0, 10, 5)] }),
            "diskspd-cpu-times",
            CheckStatus.Warning
        ),
    };

    public static TheoryData<string> Messages => new(Faults.Keys);

    [Fact]
    public void A_fit_host_passes_every_check_and_each_is_documented()
    {
        var page = File.ReadAllText(Repository.At("docs", "doctor.md"));
        Assert.Equal(15, Of().Checks.Count);
        Assert.All(Of().Checks, check =>
            Assert.Equal(
                (CheckStatus.Pass, true),
                (check.Status, page.Contains($"| `{check.Id}` |", StringComparison.Ordinal))
            )
        );
    }

    [Theory]
    [MemberData(nameof(Messages))]
    public void Each_fault_trips_its_own_check_with_a_remedy(string message)
    {
        var (checkup, id, status) = Faults[message];
        var check = Assert.Single(checkup.Checks, check => check.Status >= CheckStatus.Warning);
        Assert.Equal((id, status, status), (check.Id, check.Status, checkup.Status));
        Assert.Contains(message, check.Message);
        Assert.NotNull(check.Remedy);
    }

    [Fact]
    public void What_could_not_be_read_is_unknown_and_fails_nothing()
    {
        var checkup = Of(
            Server with
            {
                Drives = [],
            },
            new(),
            new() { Identity = Engine.Identity, TrialSkipped = "This machine is already measuring." }
        );
        Assert.Equal(CheckStatus.Pass, checkup.Status);
        Assert.Equal(
            ["engine", "topology"],
            checkup.Checks.Where(check => check.Status != CheckStatus.Unknown).Select(check => check.Id)
        );
        Assert.Contains("already measuring", checkup.Checks[^1].Message);
    }

    [Theory]
    [InlineData("stornvme", "is not in use")]
    [InlineData("stornvme+nvmedisk", "This is the native NVMe path")]
    public void Server_2025_is_told_which_NVMe_path_it_is_on(string driver, string expected)
    {
        var machine = Server.WithDrives(drive => drive with { Driver = driver }) with
        {
            Host = Server.Host with { OsBuild = 26100 },
        };
        Assert.Contains(expected, Of(machine).Checks.Single(check => check.Id == "nvme-driver").Message);
    }

    [Theory]
    [InlineData("2.0.21a", 2)]
    [InlineData("2.2", 0)]
    public void The_topology_is_read_from_real_DiskSpd_output(string version, int cpusWithANode)
    {
        var topology = DiskSpdTopology.Read(
            File.ReadAllText(Repository.Fixture("diskspd", version, "article1-xml.stdout"))
        )!;
        Assert.Equal("0:0-1", CpuId.Describe(topology.Cpus));
        Assert.Equal(cpusWithANode, topology.Nodes.Count);
        Assert.Equal(["0:0-1", "0:0", "0:1"], topology.Packages.Concat(topology.Cores).Select(CpuId.Describe));
    }

    [Theory]
    [InlineData("")]
    [InlineData("<ProcessorTopology><Group ActiveProcessorMask=\"zz\"/></ProcessorTopology>")]
    public void Damaged_output_gives_no_topology(string text) => Assert.Null(DiskSpdTopology.Read(text));

    private static Checkup Of(Machine? machine = null, HostFacts? facts = null, EngineView? engine = null) =>
        Checkup.Of(machine ?? Server, facts ?? Facts, engine ?? Engine);

    private static Checkup WithS2(Func<Drive, Drive> change) =>
        Of(Server.WithDrives(drive => drive.Serial == "S2" ? change(drive) : drive));

    private static Checkup WithTopology(string old, string text) =>
        Of(
            engine: Engine with
            {
                Topology = DiskSpdTopology.Read(Topology.Replace(old, text, StringComparison.Ordinal)),
            }
        );
}
