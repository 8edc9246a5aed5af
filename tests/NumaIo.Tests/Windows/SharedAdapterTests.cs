using NumaIo.Engines;
using NumaIo.Model.Health;
using NumaIo.Model.Results;
using NumaIo.Planning.Scheduling;
using NumaIo.Platform.Probing;
using NumaIo.Platform.Windows;
using NumaIo.Runner.Collectors;
using NumaIo.Tests.Planning;
using NumaIo.Tests.Safety;

namespace NumaIo.Tests.Windows;

/// <summary>Drives behind Intel VMD, and others whose driver may not pass NVMe commands on.</summary>
public class SharedAdapterTests
{
    private static readonly string Vmd = SyntheticServer.Disk(4);

    private readonly SyntheticServer _server = new();

    public SharedAdapterTests() => _server.Buffer($"{Vmd}|descriptor", "descriptor-vmd");

    [Fact]
    public void A_drive_behind_VMD_is_NVMe_and_is_measured_by_default()
    {
        // The adapter answers for another drive.
        _server.Buffer($"{Vmd}|identify", "identify");

        Assert.Equal(("nvme", "SYNTH0004"), (_server.Drive(4).Bus, _server.Drive(4).Serial));
        Assert.Equal("SYNTH0004", Plans.Campaign().On(_server.Discover()).Order());
    }

    [Fact]
    public void A_RAID_volume_is_not_NVMe()
    {
        _server.Buffer($"{Vmd}|descriptor", "descriptor-raid-volume");

        Assert.Equal("raid", _server.Drive(4).Bus);
    }

    [Fact]
    public void The_health_of_a_shared_adapter_is_never_taken_for_the_drive_s()
    {
        _server.Fail($"{Vmd}|health", 1);
        _server.Buffer($"{Vmd}|adapter-health", "health");

        Assert.Equal(new(null, 1, "error 1"), Health(Vmd));
    }

    [Theory]
    [InlineData("SYNTH0004", true)]
    [InlineData("SYNTH0001", false)]
    public void A_log_through_a_shared_adapter_counts_only_if_the_same_drive_answers_Identify(
        string serial,
        bool trusted
    )
    {
        var identify = Compiled.Bytes("identify");
        System.Text.Encoding.ASCII.GetBytes(serial).CopyTo(identify, identify.AsSpan().IndexOf("SYNTH0001"u8));
        _server.Answers[$"{Vmd}|device-identify"] = new(identify);
        _server.Buffer($"{Vmd}|health", "health");

        Assert.Equal((trusted, !trusted), (Health(Vmd).Value is not null, Health(Vmd).Failed));
    }

    [Fact]
    public void On_the_native_path_a_refused_command_leaves_an_NVMe_drive_with_its_own_adapter_s_answers()
    {
        var native = SyntheticServer.Disk(3);
        _server.Fail($"{native}|identify", 1);
        _server.Fail($"{native}|health", 1);
        Assert.True(Health(native).Failed);

        _server.Buffer($"{native}|adapter-health", "health");

        Assert.Equal(7, Health(native).Value!.MediaErrors);
        Assert.Equal(("nvme", "SYNTH0001"), (_server.Drive(3).Bus, _server.Drive(3).Serial));
    }

    [Fact]
    public void When_collecting_health_fails_the_drive_s_health_is_unknown_and_not_absent()
    {
        var (machine, campaign) = (_server.Discover(), Plans.Campaign());
        var plan = campaign.On(machine);
        using var collector = new HealthCollector(
            new GuardedHost(machine),
            new Situation(campaign, machine, plan),
            Load.For(campaign, plan.Points[0], seed: 0),
            serialsReadable: true,
            new()
        );

        var outcome = collector.Unknown(new() { Drives = [new DriveResult("SYNTH0004", null)] }, "no thread");

        Assert.Equal(HealthReading.Failed("no thread"), outcome.Drives[0].HealthAfter);
    }

    private Answer<HealthLog> Health(string disk) =>
        new Disk(new Inquiry(new ReplayedProbes(_server.Answers)), disk).Health();
}
