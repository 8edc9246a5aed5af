namespace NumaIo.Tests.Tuning;

public sealed class TuneCommandTests : IDisposable
{
    private readonly StandInLab _lab = new();

    public void Dispose() => _lab.Dispose();

    [Fact]
    public void A_search_that_is_killed_at_random_moments_ends_as_an_undisturbed_one_does()
    {
        var undisturbed = _lab.Cli(Tune("calm", "--drive-counts", "2")).Expect(0).Json;

        var killed = KilledSearch.Run(
            () =>
                Programs.Start(Programs.NumaIo, Tune("out", "--drive-counts", "2"), _lab.Environment, _lab.Folder.Root),
            _lab.Out,
            kills: 3,
            TimeSpan.FromMilliseconds(300)
        );

        Assert.Equal(undisturbed["tuning"]!.ToJsonString(), killed["tuning"]!.ToJsonString());
        Assert.Equal("--drive-counts 2 --threads 1 --queue-depth 1", killed["tuning"]![0]!["best"]!["flags"].Text());
        Assert.Empty(killed["points"]!.AsArray());
        Assert.Contains("2 files: --drive-counts 2", _lab.Cli("tune", "--out", "out").Expect(0).Stdout);
        Assert.Contains(
            "targetPercent was 95 and is now 90",
            _lab.Cli("tune", "--out", "out", "--target", "90%").Expect(2).Stderr
        );
        Assert.Contains("tuning was", _lab.Run().Expect(2).Stderr);
    }

    [Theory]
    [InlineData("--target", "0.95", "percentage from 10 to 100")]
    [InlineData("--max-p99", "2", "The units are us, ms")]
    [InlineData("--budget", "soon", "is not a time")]
    [InlineData("--budget", "2s", "--budget is too small")]
    public void A_bad_flag_is_refused_with_nothing_started(string flag, string value, string advice)
    {
        Assert.Contains(advice, _lab.Cli(Tune("out", flag, value)).Expect(2).Stderr);
        Assert.False(Directory.Exists(_lab.Out));
    }

    private string[] Tune(string folder, params string[] more) =>
        [
            "tune",
            _lab.Folder.Write("campaign.json", StandInLab.TwoFiles),
            "--out",
            folder,
            "--threads",
            "1,2",
            "--queue-depth",
            "1,2,4",
            "--json",
            .. more,
        ];
}
