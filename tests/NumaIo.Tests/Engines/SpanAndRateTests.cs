using System.Text;
using CsCheck;
using NumaIo.Engines;
using NumaIo.Engines.DiskSpd;
using NumaIo.Engines.Fio;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Model.Text;

namespace NumaIo.Tests.Engines;

public class SpanAndRateTests
{
    private const long Gib = 1 << 30;

    private static readonly DiskSpdEngine DiskSpd = new("diskspd.exe") { Version = new(2, 0, 21) };
    private static readonly FioEngine Fio = new("fio");

    [Theory]
    [InlineData(""" "rate": 1000, "threads": 1 """, "-g4096", "--rate=4096000")]
    [InlineData(""" "rate": "10K", "threads": 4, "writePercent": 100 """, "-g10240", "--rate=10240000")]
    [InlineData(""" "rate": 50, "threads": 3 """, "-g68", "--rate=68267")]
    [InlineData(""" "rate": "200 MB/s", "threads": 2, "writePercent": 30 """, "-g100000", "--rate=70000000,30000000")]
    [InlineData(""" "rate": "1 GiB/s", "threads": 1 """, "-g1073742", "--rate=1073741824")]
    public void A_drives_rate_is_shared_among_its_threads_and_directions(string keys, string diskSpd, string fio)
    {
        var load = On(keys);

        Assert.Contains(diskSpd, DiskSpd.Commands(load)[0]);
        Assert.Contains(fio, Fio.Commands(load)[0]);
        Assert.Empty(DiskSpd.Problems(load));
    }

    [Fact]
    public void A_rate_that_DiskSpd_would_round_too_far_is_refused_with_one_that_it_can_hold()
    {
        var load = On(""" "rate": 10, "threads": 16 """);

        var problem = Assert.Single(DiskSpd.Problems(load));

        Assert.Contains("would give 11.719 IOPS. Use fewer threads, or a rate of at least 196 IOPS.", problem);
        Assert.All(Enumerable.Range(196, 200), iops =>
            Assert.Empty(DiskSpd.Problems(On($""" "rate": {iops}, "threads": 16 """)))
        );
    }

    [Theory]
    [InlineData("-g0")]
    [InlineData("-j5")]
    [InlineData("-x")]
    [InlineData("-f1G")]
    [InlineData("--rate_iops=5")]
    [InlineData("--thinktime=100")]
    public void An_extra_argument_may_not_undo_a_span_or_rate(string argument)
    {
        IEngine engine = argument[1] == '-' ? Fio : DiskSpd;
        var load = On(""" "rate": 1000, "span": "50%" """, path: engine == (IEngine)Fio ? "/dev/a" : "#1") with
        {
            ExtraArguments = [argument],
        };

        Assert.Contains($"'{argument}'", Assert.Single(engine.Problems(load)));
    }

    [Theory]
    [InlineData(""" "span": "9GiB" """, 8 * Gib, "is more than the 8.59 GB of #1")]
    [InlineData(""" "span": "10%" """, null, "whose size is unknown")]
    [InlineData(""" "span": "4MiB", "blockSize": "1MiB" """, Gib, "Use at least 5MiB")]
    public void A_span_that_does_not_fit_is_refused(string keys, long? size, string reason) =>
        Assert.Contains(reason, Assert.Single(DiskSpd.Problems(On(keys, size))));

    [Fact]
    public void Writes_stay_between_the_first_block_and_the_end_of_the_span() =>
        Gen.Select(Gen.Enum<AccessPattern>(), Gen.Int[1, 40], Gen.Int[1, 99], Gen.Int[0, Load.SeedLimit - 1])
            .Sample(
                (pattern, threads, percent, seed) =>
                {
                    const long Size = 1_000_000_512;
                    const int Block = 128 << 10;
                    var keys =
                        $""" "pattern": "{pattern}", "blockSize": {Block}, "writePercent": 100, "threads": {threads}, "span": "{percent}%" """;
                    var load = On(keys, Size) with { Seed = seed };
                    var end = Size * percent / 100 / Block * Block;
                    var (diskSpd, fio) = (DiskSpd.Commands(load)[0], Fio.Commands(load)[0]);
                    var start = Bytes(diskSpd, "-B");
                    var slices = pattern == AccessPattern.Sequential ? threads : 1;

                    Assert.Equal((end, start), (Bytes(diskSpd, "-f"), Bytes(fio, "--offset=")));
                    Assert.InRange(start, Block, end - (threads * Block));
                    Assert.InRange(start + (slices * Bytes(fio, "--size=")), end - ((slices - 1) * Block), end);
                }
            );

    private static long Bytes(IEnumerable<string> command, string option)
    {
        Assert.True(
            Units.TrySize(
                command.Single(word => word.StartsWith(option, StringComparison.Ordinal))[option.Length..],
                out var bytes
            )
        );
        return bytes;
    }

    private static Load On(string keys, long? size = Gib, string path = "#1")
    {
        List<string> problems = [];
        var campaign = CampaignReader.Read(
            Encoding.UTF8.GetBytes($$"""{ "workloads": { {{keys}} } }"""),
            "c.json",
            problems
        );
        Assert.Empty(problems);
        return Loads.On(TargetKind.Raw) with
        {
            Workload = campaign.Workloads.Single(),
            Drives =
            [
                new(
                    new()
                    {
                        Kind = TargetKind.Raw,
                        Path = path,
                        SizeBytes = size,
                    },
                    [],
                    Locality.Unknown
                ),
            ],
        };
    }
}
