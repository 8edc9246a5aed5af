using System.Collections.Concurrent;
using System.Xml.Linq;
using NumaIo.Analysis.Doctor;
using NumaIo.Platform.Probing;
using NumaIo.Platform.SecondSources;
using NumaIo.Reports;
using NumaIo.Runner.SelfTesting;

namespace NumaIo.Tests.SelfTesting;

public class ProbingTests
{
    // Disk 1's controller has the node, disk 2's host bridge has it under an unnamed key, and disk 3 has none.
    private const string StandInCmdlets = """
        function Get-CimInstance($Class, $Namespace) {
            if ($Class -eq 'MSFT_Disk') {
                return @{ Number = [uint32] 1; SerialNumber = 'E'; AdapterSerialNumber = 'A'; IsOffline = $true; IsReadOnly = $false }, @{ Number = $null }
            }
            1..3 | ForEach-Object { @{ Index = [uint32] $_; SerialNumber = 'S' + $_; PNPDeviceID = 'disk' + $_ } }
        }
        function Get-PnpDeviceProperty($InstanceId, $KeyName, $ErrorAction) {
            @{ KeyName = 'DEVPKEY_Device_Service'; Data = 'disk' }
            if ($InstanceId -eq 'disk2') { @{ KeyName = 'DEVPKEY_Device_Stack'; Data = '\Driver\partmgr', '\Driver\Disk', '\Driver\Crypt', '\Driver\stornvme' } }
            $parents = @{ disk1 = 'nvme1'; disk2 = 'nvme2'; disk3 = 'nvme3'; nvme2 = 'bridge'; nvme3 = 'root' }
            @{ KeyName = 'DEVPKEY_Device_Parent'; Data = $parents[$InstanceId] }
            if ($InstanceId -eq 'nvme1') { @{ KeyName = 'DEVPKEY_Device_Numa_Node'; Data = [uint32] 0 } }
            if ($InstanceId -eq 'bridge') { @{ KeyName = '{540b947e-8b40-45bc-a8a2-6a0b894cbda2} 3'; Data = [uint32] 3 } }
        }
        function Get-PhysicalDisk { @{ DeviceId = '1'; Heat = [byte] 41 }, @{ DeviceId = '2'; Heat = [byte] 0 } }
        filter Get-StorageReliabilityCounter { @{ Temperature = $_.Heat } }
        """;

    [SkippableFact]
    public void The_CIM_scripts_print_what_is_read_from_them()
    {
        var shell = Programs.Find("powershell") ?? Programs.Find("pwsh");
        Skip.If(shell is null, "PowerShell is not on PATH.");
        var script = string.Join(
            '\n',
            StandInCmdlets,
            Cim.SerialsScript,
            Cim.NodesScript,
            Cim.TemperaturesScript,
            Cim.StatesScript,
            Cim.FiltersScript
        );

        var output = Programs.Run(shell, ["-NoProfile", "-NonInteractive", "-Command", script]).Expect(0).Stdout;

        CimDisk[] expected =
        [
            new(1) { Serial = "S1" },
            new(2) { Serial = "S2" },
            new(3) { Serial = "S3" },
            new(1) { Serial = "E", AdapterSerial = "A" },
            new(1) { Node = 0 },
            new(2) { Node = 3 },
            new(1) { Celsius = 41 },
            new(1) { Offline = true, ReadOnly = false },
            new(2) { Filters = "partmgr|Crypt" },
        ];
        Assert.Equal(expected, Cim.Decode("WARNING: noise\r\n" + output + "{\"number\":4,\"ser"));
    }

    [SkippableFact]
    public void A_tool_does_not_inherit_the_module_path_of_PowerShell_7()
    {
        Skip.IfNot(OperatingSystem.IsLinux(), "It needs env.");
        var before = Environment.GetEnvironmentVariable("PSModulePath");
        Environment.SetEnvironmentVariable("PSModulePath", before ?? "/absent");
        try
        {
            Assert.DoesNotContain("PSModulePath=", Tool.Output("env"));
        }
        finally
        {
            Environment.SetEnvironmentVariable("PSModulePath", before);
        }
    }

    [Fact]
    public void The_trial_task_can_never_run()
    {
        var parts = XElement.Parse(TaskTrial.InertDefinition()).Descendants().ToLookup(part => part.Name.LocalName);

        Assert.False(Assert.Single(parts["Triggers"]).HasElements);
        Assert.Equal(
            ["false", "false"],
            parts["Enabled"].Concat(parts["AllowStartOnDemand"]).Select(part => part.Value)
        );
    }

    [Fact]
    public void A_probe_that_hangs_is_left_at_the_deadline_and_later_ones_are_not_asked()
    {
        var never = new TaskCompletionSource<int>();
        var probes = new LiveProbes(TimeSpan.FromHours(1));
        var limited = probes.Until(TimeSpan.FromMilliseconds(50), each: TimeSpan.FromHours(1));
        var asked = false;

        var hung = limited.Record("hung", () => never.Task.Result);
        var late = probes.Until(TimeSpan.Zero).Record("late", () => asked = true);
        var cleanUp = limited.Until(TimeSpan.FromHours(1)).Record("clean-up", () => 1);
        never.SetResult(0);

        Assert.Equal((true, true, false, 1), (hung.TimedOut, late.TimedOut, asked, cleanUp.Value));
        Assert.Equal(["clean-up", "hung", "late"], probes.Answers.Keys.Order());
    }

    [Fact]
    public void With_512_CPUs_and_24_drives_no_question_may_outlast_two_minutes()
    {
        var probes = new Silent(TimeSpan.MaxValue, []);

        var checks = SelfTest.Run(new(Synthetic.Machine(cores: 512, drives: 24), probes, ChartTrial.Draw));

        Assert.All(checks, check => Assert.Equal(CheckStatus.Unknown, check.Status));
        Assert.InRange(probes.Deadlines.Max(), SelfTest.EngineDeadline, TimeSpan.FromSeconds(115));
    }

    [Fact]
    public void This_host_is_tested_and_its_bundle_replays_word_for_word()
    {
        using var lab = new StandInLab();
        var bundle = lab.Folder.At("bundle.zip");

        var output = lab.Cli("doctor", "--self-test", "--engine-path", lab.Folder.At("absent"), "--bundle", bundle)
            .Expect(4)
            .Stdout;

        var recorded = Replay.Recorded(bundle);
        Assert.Equal(recorded, Replay.Of(bundle));
        Assert.Contains("chart", recorded.Names(CheckStatus.Pass));
        Assert.Contains("unknown self-test-cpu-times: Not tried", output);
    }

    /// <summary>Answers nothing, and notes how long each question was allowed.</summary>
    private sealed record Silent(TimeSpan Deadline, ConcurrentBag<TimeSpan> Deadlines) : IProbes
    {
        public ProbeResult Read(string key, Func<ProbeResult> ask)
        {
            Deadlines.Add(Deadline);
            return ProbeResult.Failed(-1, "no answer within the time that was left");
        }

        public IProbes Until(TimeSpan deadline, TimeSpan? each = null) => this with { Deadline = deadline };
    }
}
