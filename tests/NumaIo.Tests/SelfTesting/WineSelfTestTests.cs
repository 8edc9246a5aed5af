using NumaIo.Analysis.Doctor;
using NumaIo.Tests.Rigs;
using Xunit.Abstractions;

namespace NumaIo.Tests.SelfTesting;

[Collection(Rig.Name)]
[Trait("Category", Rig.Name)]
public class WineSelfTestTests(Wine wine, ITestOutputHelper output)
{
    [SkippableFact]
    public void The_Windows_build_agrees_with_the_real_DiskSpd_and_its_bundle_replays_here()
    {
        var diskSpd = Environment.GetEnvironmentVariable("NUMAIO_DISKSPD");
        Skip.If(
            string.IsNullOrEmpty(diskSpd),
            "NUMAIO_DISKSPD is not set. Point it at Microsoft's diskspd.exe, which NumaIo does not redistribute."
        );
        using var folder = new TempFolder();

        var finished = wine.Cli(
            folder,
            ["doctor", "--self-test", "--engine-path", Wine.WindowsPath(diskSpd), "--bundle", "bundle.zip"]
        );

        output.WriteLine(finished.Stdout);
        finished.Expect(0);
        var checks = Replay.Recorded(folder.At("bundle.zip"));
        Assert.Equal(checks, Replay.Of(folder.At("bundle.zip")));
        Assert.All(["pinning", "cpu-times", "chart"], name => Assert.Contains(name, checks.Names(CheckStatus.Pass)));
        if (Wine.IsEmulated)
        {
            Assert.Contains(
                "serials nodes health event-log task node-memory disk-state disk-filters volume-filters",
                checks.Names(CheckStatus.Unknown)
            );
        }
    }
}
