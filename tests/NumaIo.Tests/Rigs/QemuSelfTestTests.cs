using NumaIo.Analysis.Doctor;
using NumaIo.Tests.SelfTesting;
using Xunit.Abstractions;

namespace NumaIo.Tests.Rigs;

[Collection(Rig.Qemu)]
[Trait("Category", Rig.Name)]
public class QemuSelfTestTests(SharedGuest shared, ITestOutputHelper output)
{
    [SkippableFact]
    public void The_guest_agrees_with_every_second_source_that_it_has_and_its_bundle_replays_here()
    {
        var finished = shared.Guest.Run("numaio doctor --self-test --bundle self-test.zip");

        output.WriteLine(finished.Stdout);
        finished.Expect(0);
        var bundle = shared.Guest.At("self-test.zip");
        var checks = Replay.Recorded(bundle);
        Assert.Equal(checks, Replay.Of(bundle));
        Assert.StartsWith(
            "pinning cpu-sets cpu-times trace serials nodes health event-log",
            checks.Names(CheckStatus.Pass)
        );
        Assert.Contains("task", checks.Names(CheckStatus.Unknown));
    }
}
