using NumaIo.Model.Machines;
using NumaIo.Platform.Probing;
using NumaIo.Platform.Windows;
using static NumaIo.Tests.Windows.SyntheticServer;

namespace NumaIo.Tests.Windows;

public class FailingProbeTests
{
    private readonly SyntheticServer _server = new();

    [Fact]
    public void A_hung_disk_costs_one_time_out_and_is_still_listed_as_NVMe()
    {
        var release = new TaskCompletionSource();
        var probes = new Faulty(_server, key => key.StartsWith(Disk(2), StringComparison.Ordinal) && key != $"{Disk(2)}|number", () =>
        {
            release.Task.Wait();
            return new([]);
        });

        var drives = WindowsDiscovery.Discover(probes).Drives;
        release.SetResult();

        Assert.Equal(1, probes.Faults);
        Assert.Equal(("#2", "nvme", null, 1), (drives[2].Path, drives[2].Bus, drives[2].Serial, drives[2].Node));
        Assert.Contains("unreadable: partition table: no answer within 0.05 s", drives[2].InUse);
        Assert.Empty(drives[3].InUse);
    }

    [Fact]
    public void A_probe_that_throws_loses_only_its_own_answer()
    {
        var machine = WindowsDiscovery.Discover(new Faulty(_server, key => key == "processors|all", () => throw new EntryPointNotFoundException("no such call"), 60));

        Assert.Empty(machine.Cpus);
        Assert.Contains(new("processors", "no such call"), machine.Unknowns);
        Assert.Equal("SYNTH0001", machine.Drives[1].Serial);
    }

    [Fact]
    public void A_disk_without_a_number_is_listed_under_its_device_path_and_is_unreadable()
    {
        _server.Fail($"{Disk(2)}|number", 5);

        var drive = _server.Discover().Drives[^1];

        Assert.Equal((Disk(2), "nvme"), (drive.Path, drive.Bus));
        Assert.Equal(["unreadable: disk number: error 5; run elevated"], drive.InUse);
    }

    [Fact]
    public void With_no_answers_at_all_the_machine_is_empty_and_says_why()
    {
        _server.Answers.Clear();

        var machine = _server.Discover();

        Assert.Equal(new HostInfo { Os = OsKind.Windows }, machine.Host);
        Assert.Subset(machine.Unknowns.Select(unknown => unknown.What).ToHashSet(), new HashSet<string> { "processors", "drives", "Windows build", "boot id" });
    }

    [Fact]
    public void No_damaged_answer_throws_or_frees_the_boot_disk()
    {
        var random = new Random(1);
        _server.Number("job|member", 1);
        _server.Buffer("job|groups", "job-groups-some");
        foreach (var (key, good) in _server.Answers.Where(answer => answer.Value.Data is { Length: > 0 }).ToList())
        {
            foreach (var damaged in Damaged(good.Data!, random))
            {
                _server.Answers[key] = new(damaged);
                Assert.DoesNotContain(_server.Discover().Drives, drive => drive.Serial == "SATA0001" && drive.InUse.Count == 0);
            }

            _server.Answers[key] = good;
        }
    }

    private static IEnumerable<byte[]> Damaged(byte[] good, Random random)
    {
        yield return [];
        yield return new byte[good.Length];
        yield return [.. good.Select(_ => byte.MaxValue)];
        for (var round = 0; round < 3; round++)
        {
            yield return good[..random.Next(good.Length)];
            yield return [.. good.Select(value => random.Next(8) == 0 ? (byte)random.Next(256) : value)];
        }
    }

    private sealed class Faulty(SyntheticServer server, Func<string, bool> affects, Func<ProbeResult> fault, double seconds = 0.05) : IProbes
    {
        public int Faults { get; private set; }

        public ProbeResult Read(string key, Func<ProbeResult> ask)
        {
            if (!affects(key))
            {
                return new ReplayedProbes(server.Answers).Read(key, ask);
            }

            Faults++;
            return new LiveProbes(TimeSpan.FromSeconds(seconds)).Read(key, fault);
        }
    }
}
