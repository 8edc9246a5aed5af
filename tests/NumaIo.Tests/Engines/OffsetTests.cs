using CsCheck;
using NumaIo.Engines;
using NumaIo.Engines.DiskSpd;
using NumaIo.Engines.Fio;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;

namespace NumaIo.Tests.Engines;

public class OffsetTests
{
    private const int Block = 128 << 10;

    [Fact]
    public void Every_sequential_launch_starts_somewhere_else()
    {
        var loads = Enumerable.Range(0, 100).Select(seed => Sequential(1_920_383_410_176, threads: 2, seed)).ToList();

        Assert.Distinct(loads.Select(load => new DiskSpdEngine("diskspd.exe").Commands(load)[0].Single(word => word is ['-', 'B', ..])));
        Assert.Distinct(loads.Select(load => FioOption(load, "offset")));
    }

    [Fact]
    public void The_slices_of_sequential_threads_are_aligned_and_lie_apart_inside_the_drive() =>
        Gen.Select(Gen.Int[2, 200], Gen.Long[0, 1 << 20], Gen.Int[0, 40], Gen.Int[0, Load.SeedLimit - 1]).Sample((threads, sectors, shift, seed) =>
        {
            var size = ((threads + 1L) * Block) + ((sectors << 20 >> shift) * 512);
            var load = Sequential(size, threads, seed);
            var (start, slice) = (FioOption(load, "offset"), FioOption(load, "size"));

            Assert.Equal((0, 0, slice), (start % Block, slice % Block, FioOption(load, "offset_increment")));
            Assert.InRange(Math.Min(start, slice), Block, size);
            Assert.InRange(start + (threads * slice), 0, size);
        });

    [Fact]
    public void Random_writes_spare_the_block_that_would_hold_a_partition_table()
    {
        var load = Loads.On(TargetKind.Raw, "#1").Doing(workload => workload with { WritePercent = 30 });

        Assert.Contains("-B4k", new DiskSpdEngine("diskspd.exe").Commands(load)[0]);
        Assert.Equal(4096, FioOption(load, "offset"));
    }

    private static Load Sequential(long size, int threads, int seed) => Loads.On(TargetKind.Raw) with
    {
        Workload = new() { Name = "seqwrite", Pattern = AccessPattern.Sequential, BlockSize = Block, WritePercent = 100, Threads = threads },
        Drives = [new(new() { Kind = TargetKind.Raw, Path = "#1", SizeBytes = size }, [], Locality.Unknown)],
        Seed = seed,
    };

    private static long FioOption(Load load, string name) =>
        long.Parse(new FioEngine("fio").Commands(load)[0].Select(word => word.Split('=')).Single(word => word[0] == "--" + name)[1], provider: null);
}
