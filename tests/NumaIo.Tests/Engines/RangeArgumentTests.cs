using NumaIo.Engines.DiskSpd;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;

namespace NumaIo.Tests.Engines;

public class RangeArgumentTests
{
    [Theory]
    [InlineData("-B1M", AccessPattern.Random, 0, 0)]
    [InlineData("-B0", AccessPattern.Random, 30, 1)]
    [InlineData("-f64M", AccessPattern.Sequential, 0, 1)]
    [InlineData("-fs", AccessPattern.Sequential, 100, 0)]
    public void Only_random_reads_take_a_range_of_the_users(string argument, AccessPattern pattern, int writePercent, int problems)
    {
        var load = Loads.On(TargetKind.Raw, "#1").Doing(workload => workload with { Pattern = pattern, WritePercent = writePercent }) with { ExtraArguments = [argument] };

        Assert.Equal(problems, new DiskSpdEngine("diskspd.exe").Problems(load).Count);
    }
}
