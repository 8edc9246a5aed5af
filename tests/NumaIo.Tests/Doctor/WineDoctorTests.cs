using NumaIo.Tests.Rigs;
using Xunit.Abstractions;

namespace NumaIo.Tests.Doctor;

[Collection(Rig.Name)]
[Trait("Category", Rig.Name)]
public class WineDoctorTests(Wine wine, ITestOutputHelper output)
{
    [SkippableFact]
    public void The_real_DiskSpd_sees_the_same_machine()
    {
        var diskSpd = Environment.GetEnvironmentVariable("NUMAIO_DISKSPD");
        Skip.If(
            string.IsNullOrEmpty(diskSpd),
            "NUMAIO_DISKSPD is not set. Point it at Microsoft's diskspd.exe, which NumaIo does not redistribute."
        );
        using var folder = new TempFolder();

        var finished = wine.Cli(
                folder,
                ["doctor", "--engine-path", Wine.WindowsPath(diskSpd), "--bundle", "bundle.zip", "--json"]
            )
            .Expect(0);

        output.WriteLine(finished.Stdout);
        var statuses = finished
            .Json["checks"]
            .Each<string>("id")
            .Zip(finished.Json["checks"].Each<string>("status"))
            .ToDictionary();
        Assert.Equal("pass", statuses["diskspd-topology"]);
        Assert.All(["diskspd-cpu-times", "elevation", "hypervisor", "background-load", "pending-restart"], id =>
            Assert.NotEqual("unknown", statuses[id])
        );
    }
}
