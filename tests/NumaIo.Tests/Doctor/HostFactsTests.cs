using System.Text;
using System.Text.Json;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;
using NumaIo.Platform.Facts;
using NumaIo.Platform.Hosting;
using NumaIo.Platform.Probing;

namespace NumaIo.Tests.Doctor;

public class HostFactsTests
{
    private const string NativeNvme =
        @"HKLM\SYSTEM\CurrentControlSet\Policies\Microsoft\FeatureManagement\Overrides|1176759950";

    [Theory]
    [InlineData("381b4222-f694-41f0-9685-ff5bb260df2e", "Balanced", true)]
    [InlineData("8c5e7fda-e8bf-4a96-9a85-a6e23a8c635c", "High performance", false)]
    [InlineData("11111111-2222-3333-4444-555555555555", "11111111-2222-3333-4444-555555555555", null)]
    public void A_power_plan_is_known_by_its_id(string id, string name, bool? saves)
    {
        var facts = Read(OsKind.Windows, new() { ["power|active-scheme"] = new(Guid.Parse(id).ToByteArray()) });
        Assert.Equal((name, saves), (facts.PowerPlan, facts.SavesPower));
    }

    [Theory]
    [InlineData(0u, "Microsoft Hv", 0x1000u, HypervisorRole.None, null)]
    [InlineData(0x80000000u, "Microsoft Hv", 0x1000u, HypervisorRole.Root, "Hyper-V")]
    [InlineData(0x80000000u, "Microsoft Hv", 0x0830u, HypervisorRole.Guest, "Hyper-V")]
    [InlineData(0x80000000u, "KVMKVMKVM\0\0\0", 0x1000u, HypervisorRole.Guest, "KVM")]
    public void CPUID_tells_bare_metal_from_a_guest_and_from_the_Hyper_V_root(
        uint features,
        string vendor,
        uint privileges,
        HypervisorRole role,
        string? name
    )
    {
        byte[] leaves =
        [
            .. new byte[8],
            .. BitConverter.GetBytes(features),
            .. new byte[8],
            .. Encoding.ASCII.GetBytes(vendor),
            .. new byte[4],
            .. BitConverter.GetBytes(privileges),
            .. new byte[8],
        ];
        var facts = Read(OsKind.Windows, new() { ["cpuid|hypervisor"] = new(leaves) });
        Assert.Equal((role, name), (facts.Hypervisor, facts.HypervisorVendor));
    }

    [Fact]
    public void Each_probe_fails_on_its_own_and_says_why()
    {
        var facts = Read(
            OsKind.Windows,
            new()
            {
                ["isolation|user-mode"] = new([3, 0]),
                [NativeNvme] = new([1, 0, 0, 0]),
                ["power|active-scheme"] = new([1, 2]),
            }
        );
        Assert.Equal(
            (true, true, null, null),
            (facts.Vbs, facts.NativeNvmeRequested, facts.PowerPlan, facts.BackgroundCpus)
        );
        Assert.Equal(
            ["background load", "elevation", "hypervisor", "pending restart", "power plan"],
            facts.Unknowns.Select(unknown => unknown.What).Order()
        );
    }

    [Theory]
    [InlineData(2, false)]
    [InlineData(5, null)]
    public void A_missing_registry_value_is_off_and_a_refused_one_is_unknown(int error, bool? requested) =>
        Assert.Equal(
            requested,
            Read(OsKind.Windows, new() { [NativeNvme] = ProbeResult.Failed(error, "no") }).NativeNvmeRequested
        );

    [Theory]
    [InlineData("performance", "performance", false)]
    [InlineData("powersave", "performance and powersave", true)]
    public void One_slow_governor_is_enough(string second, string plan, bool saves)
    {
        const string Folder = "/sys/devices/system/cpu/cpufreq";
        var facts = Read(
            OsKind.Linux,
            new()
            {
                [$"list {Folder}"] = ProbeResult.Of("boost\npolicy0\npolicy1"),
                [$"read {Folder}/policy0/scaling_governor"] = ProbeResult.Of("performance\n"),
                [$"read {Folder}/policy1/scaling_governor"] = ProbeResult.Of(second + "\n"),
            }
        );
        Assert.Equal((plan, saves), (facts.PowerPlan, facts.SavesPower));
    }

    [Fact]
    public void This_hosts_facts_are_read_and_survive_being_saved()
    {
        var facts = HostFactsReader.Read(Hosts.Current, runSeconds: 1);
        Assert.Equal(Environment.IsPrivilegedProcess, facts.Elevated);
        Assert.NotNull(facts.BackgroundCpus);
        Assert.Equivalent(
            facts,
            JsonSerializer.Deserialize<HostFacts>(JsonFormat.Write(facts), JsonFormat.Options),
            strict: true
        );
    }

    private static HostFacts Read(OsKind os, Dictionary<string, ProbeResult> answers) =>
        HostFactsReader.Read(Hosts.Current, os, new ReplayedProbes(answers), TimeSpan.Zero);
}
