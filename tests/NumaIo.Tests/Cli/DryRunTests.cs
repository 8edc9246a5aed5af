namespace NumaIo.Tests.Cli;

public sealed class DryRunTests : IDisposable
{
    private readonly StandInLab _lab = new();

    public void Dispose() => _lab.Dispose();

    [Fact]
    public void A_dry_run_shows_what_would_be_written_and_writes_nothing()
    {
        var dry = _lab.Run(StandInLab.TwoFiles, "--dry-run").Expect(0).Json;

        Assert.Equal(4, (int)dry["stepsLeft"]!);
        Assert.Equal(["scratch", "scratch"], dry["writes"].Each<string>("kind"));
        Assert.Equal([_lab.Folder.At("campaign.json")], Directory.GetFileSystemEntries(_lab.Folder.Root));
    }

    [Fact]
    public void A_dry_run_gives_the_time_for_experiments()
    {
        var dry = _lab.Run(StandInLab.TwoFiles, "--dry-run", "--investigate", "--budget", "5m").Expect(0).Json;

        Assert.Equal(300, (int)dry["investigationSeconds"]!);
    }

    [Fact]
    public void A_dry_run_counts_what_a_folder_lacks_and_leaves_it_as_it_was()
    {
        _lab.Run().Expect(0);
        var before = Contents();

        Assert.Equal(0, (int)_lab.Run(StandInLab.TwoFiles, "--dry-run").Expect(0).Json["stepsLeft"]!);
        Assert.Equal(2, (int)_lab.Run(StandInLab.TwoFiles, "--dry-run", "--repeats", "3").Expect(0).Json["stepsLeft"]!);
        Assert.Equal("resume-refused", Refusal("run", "--out", _lab.Out, "--duration", "2"));
        Assert.Equal(before, Contents());
    }

    [Theory]
    [InlineData("run", "out", "--engine-path absent", "engine-missing")]
    [InlineData("tune", "out", "--budget 1", "campaign-invalid")]
    [InlineData("run", "campaign.json", "", "folder-taken")]
    [InlineData("run", "campaign.json/below", "", "folder-unwritable")]
    public void A_dry_run_refuses_what_a_run_does(string command, string folder, string more, string id)
    {
        var campaign = _lab.Folder.Write("campaign.json", StandInLab.TwoFiles);
        string[] options = [.. more.Split(' ', StringSplitOptions.RemoveEmptyEntries), "--scratch", _lab.Folder.Root];

        Assert.Equal(id, Refusal([command, campaign, "--out", folder, .. options]));
    }

    [Fact]
    public void A_dry_run_sees_that_the_machine_is_measuring()
    {
        var campaign = _lab.Folder.Write("campaign.json", StandInLab.TwoFiles);
        using var held = NumaIo.Store.FileLock.TryTake(_lab.Folder.Write("state/numaio-measuring.lock", ""));

        Assert.Equal("machine-busy", Refusal("run", campaign, "--out", _lab.Out));
    }

    [Theory]
    [InlineData("--numa-profile nps1,nps4")]
    [InlineData("--numa-profile nps1 --numa-profile nps4")]
    public void A_list_of_profiles_is_swept_under_the_singular_too(string options)
    {
        var plan = _lab.Cli(["plan", "drive-scaling", "--machine", "epyc-7702p-nps4", "--json", .. options.Split(' ')]);

        Assert.Equal(["nps1", "nps4"], plan.Expect(0).Json["numaProfiles"]!.AsArray().Select(name => name.Text()));
    }

    private string Refusal(params string[] line)
    {
        var dry = _lab.Cli([.. line, "--json", "--dry-run"]).Expect(2).Json["error"]!["id"].Text();
        Assert.Equal(dry, _lab.Cli([.. line, "--json"]).Expect(2).Json["error"]!["id"].Text());
        return dry;
    }

    private List<(string, DateTime)> Contents() =>
        [
            .. Directory
                .GetFileSystemEntries(_lab.Out, "*", SearchOption.AllDirectories)
                .Order()
                .Select(path => (path, File.GetLastWriteTimeUtc(path))),
        ];
}
