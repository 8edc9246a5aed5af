using System.Security.Cryptography;
using NumaIo.Model.Text;
using NumaIo.Platform.Linux;
using NumaIo.Platform.Probing;

namespace NumaIo.Tests.Linux;

/// <summary>These run alone: one of them moves every thread of the test process.</summary>
[CollectionDefinition(nameof(LinuxHostTests), DisableParallelization = true)]
[Collection(nameof(LinuxHostTests))]
public sealed class LinuxHostTests : IDisposable
{
    private readonly LinuxHost _host = new();
    private readonly TempFolder _folder = new();
    private string? _loop;

    [SkippableFact]
    public void This_machine_replays_from_its_recorded_answers()
    {
        NeedsLinux();
        var probes = new LiveProbes();

        var live = LinuxDiscovery.Discover(probes);

        Assert.Equal(_host.ReadCpuTimes()!.Select(times => times.Cpu), live.Cpus.Select(cpu => cpu.Id));
        Assert.Equal(
            JsonFormat.Write(live),
            JsonFormat.Write(LinuxDiscovery.Discover(new ReplayedProbes(probes.Answers)))
        );
    }

    [SkippableFact]
    public void Every_thread_keeps_off_busy_CPUs_and_comes_back()
    {
        NeedsLinux();
        var allowed = OwnAffinity.Allowed();
        Skip.If(allowed.Length < 2, "Needs two CPUs.");

        using (_host.KeepOff([new(0, allowed[0])]))
        {
            Assert.Equal([Display.Ranges(allowed[1..])], ThreadMasks());
            Assert.Equal(allowed, OwnAffinity.Allowed());
        }

        using (_host.KeepOff([.. allowed.Select(cpu => new Model.Machines.CpuId(0, cpu))]))
        {
            Assert.Equal([Display.Ranges(allowed)], ThreadMasks());
        }
    }

    [SkippableFact]
    public void Holes_and_preallocated_ranges_are_sparse_even_once_cached()
    {
        NeedsLinux();
        File.WriteAllBytes(_folder.At("full"), RandomNumberGenerator.GetBytes(100_000));
        File.Copy(_folder.At("full"), _folder.At("hole"));
        Programs.Run("truncate", ["-s", "1M", _folder.At("hole")]).Expect(0);
        Programs.Run("fallocate", ["-l", "1M", _folder.At("reserved")]).Expect(0);
        _ = File.ReadAllBytes(_folder.At("reserved"));

        Assert.False(_host.DescribeFile(_folder.At("full")).Sparse);
        Assert.True(_host.DescribeFile(_folder.At("hole")).Sparse);
        Assert.True(_host.DescribeFile(_folder.At("reserved")).Sparse);
    }

    [SkippableFact]
    public void Links_are_followed_and_missing_folders_take_after_their_parent()
    {
        NeedsLinux();
        File.CreateSymbolicLink(_folder.At("device"), "/dev/null");
        File.CreateSymbolicLink(_folder.At("dangling"), _folder.At("nothing"));
        File.CreateSymbolicLink(_folder.At("ram"), "/dev/shm");

        var missing = _host.DescribeFile(_folder.At("a", "b", "c.dat"));

        Assert.Equal(_host.DescribeFile(_folder.Root).Device!, missing.Device);
        Assert.True(missing is { FreeBytes: > 0, NotARegularFile: false, Sparse: false });
        Assert.True(_host.DescribeFile(_folder.Root).NotARegularFile);
        Assert.True(_host.DescribeFile(_folder.At("device")).NotARegularFile);
        Assert.True(_host.DescribeFile(_folder.At("dangling")).NotARegularFile);
        Assert.True(_host.DescribeFile(_folder.At("ram", "new", "a.dat")).InMemory);
        Assert.Null(_host.InspectDrive(_folder.At("device")));
    }

    [SkippableTheory]
    [InlineData(512)]
    [InlineData(4096)]
    public void A_loop_device_is_free_then_held_then_formatted(int sectorBytes)
    {
        NeedsLinux();
        Skip.If(Programs.Find("losetup") is null || Programs.Find("mkfs.ext4") is null, "Needs losetup and mkfs.ext4.");
        File.WriteAllBytes(_folder.At("disk.img"), RandomNumberGenerator.GetBytes((8 << 20) + sectorBytes));
        var attached = Programs.Run(
            "losetup",
            ["--find", "--show", "--sector-size", $"{sectorBytes}", _folder.At("disk.img")]
        );
        Skip.If(attached.ExitCode != 0, "Needs the right to make a loop device.");
        _loop = attached.Stdout.Trim();

        var free = _host.InspectDrive(_loop)!;
        Assert.Empty(free.InUse);
        Assert.Equal(((8L << 20) + sectorBytes, sectorBytes), (free.CapacityBytes, free.SectorBytes));

        using (Libc.OpenForReading(_loop, Libc.OpenExclusive))
        {
            Assert.StartsWith("held", Assert.Single(_host.InspectDrive(_loop)!.InUse));
        }

        Programs.Run("mkfs.ext4", ["-q", _loop]).Expect(0);
        Assert.Equal(["signature: ext2/3/4"], _host.InspectDrive(_loop)!.InUse);
    }

    public void Dispose()
    {
        if (_loop is not null)
        {
            Programs.Run("losetup", ["--detach", _loop]).Expect(0);
        }

        _folder.Dispose();
    }

    private static void NeedsLinux() => Skip.IfNot(OperatingSystem.IsLinux(), "Needs Linux.");

    private static IEnumerable<string?> ThreadMasks()
    {
        var sys = new SysFs(new LiveProbes());
        return
        [
            .. sys.List("/proc/self/task")!
                .Select(task => SysFs.Field(sys.Text($"/proc/self/task/{task}/status"), "Cpus_allowed_list"))
                .OfType<string>()
                .Distinct(),
        ];
    }
}
