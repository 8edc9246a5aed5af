using NumaIo.Tests.Rigs;
using Xunit.Abstractions;

namespace NumaIo.Tests.Traces;

[Collection(Rig.Name)]
[Trait("Category", Rig.Name)]
public class WineTraceTests(Wine wine, ITestOutputHelper output)
{
    /// <summary>Wine grants the privilege and starts the session, and has no stack tracing.</summary>
    [SkippableFact]
    public void The_Windows_build_gets_as_far_as_asking_for_stacks_and_its_campaign_stands()
    {
        Skip.IfNot(Wine.IsEmulated, "On Windows, doctor --self-test tries the recording.");
        using var folder = new TempFolder();
        folder.Write("campaign.json", StandInLab.TwoFiles);
        Dictionary<string, string?> environment = new() { ["STANDIN_FAST"] = "1" };
        Skip.If(Programs.Find("wine") is null, "Wine is not installed. scripts/test.sh installs it.");
        environment["NUMAIO_DISKSPD"] = Wine.WindowsPath(Published.WindowsStandIn);

        var run = wine.Cli(
                folder,
                ["run", "campaign.json", "--out", "out", "--repeats", "1", "--trace", "--json"],
                environment
            )
            .Expect(0);
        var leftover = folder.Write(Path.Combine("state", "numaio-trace.etl"), "");
        wine.Cli(folder, ["stop", "out"]).Expect(0);

        output.WriteLine(run.Stderr);
        Assert.Matches(@"Windows would not record stacks: .*\(error 120\)", run.Stderr);
        Assert.Equal([1, 1], run.Json["points"].Each<int>("runs"));
        Assert.Equal(3, Directory.GetDirectories(folder.At("out", "steps")).Length);
        Assert.False(File.Exists(leftover));
    }
}
