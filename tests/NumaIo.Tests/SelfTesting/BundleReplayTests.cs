using System.Text;
using NumaIo.Analysis.Doctor;
using NumaIo.Model.Machines;
using NumaIo.Platform.Probing;
using NumaIo.Platform.SecondSources;
using NumaIo.Runner.SelfTesting;

namespace NumaIo.Tests.SelfTesting;

/// <summary>Bundles that were recorded elsewhere. qemu.zip is from the QEMU rig, so its drives and nodes are emulated.</summary>
public class BundleReplayTests
{
    private static readonly string Qemu = Repository.Fixture("self-test", "qemu.zip");

    private static readonly Dictionary<string, (string Check, string KeyPart, ProbeResult Answer)> Faults = new()
    {
        ["ran on node 0"] = (
            "pinning",
            "pinned threads",
            Replay.Json<PinnedThread[]>([new(new(0, 3), new(new(0, 3), 0))])
        ),
        ["ran on CPUs 0:2"] = ("cpu-sets", "kept off", Replay.Json<CpuId[]>([new(0, 2)])),
        ["busy for 0.10"] = ("cpu-times", "fio times", Replay.Json(new FioTimes(new(0, 3), 0.1, 1, 1.2))),
        ["busy for 10.00"] = ("cpu-times", "fio times", Replay.Json(new FioTimes(new(0, 3), 10, 1, 1.2))),
        ["the drive says SN"] = (
            "serials",
            "identify /dev/nvme0n1",
            new(Encoding.ASCII.GetBytes("....SN".PadRight(4096)))
        ),
        ["local_cpulist gives 1"] = ("nodes", "/local_cpulist", ProbeResult.Of("2-3\n")),
        ["the system 21 C"] = ("health", "/temp1_input", ProbeResult.Of("20850\n")),
        ["not permitted"] = ("event-log", "log followed", ProbeResult.Failed(1, "Operation not permitted")),
        ["Unknown key"] = (
            "task",
            "unit verified",
            Replay.Json(new UnitReview(0, "/tmp/numaio-self-test.service:7: Unknown key"))
        ),
    };

    public static TheoryData<string> Messages => new(Faults.Keys);

    public static TheoryData<string> Bundles =>
        new(Directory.GetFiles(Repository.Fixture("self-test"), "*.zip").Select(path => Path.GetFileName(path)));

    [Theory]
    [MemberData(nameof(Bundles))]
    public void A_bundle_replays_to_the_statuses_that_it_recorded(string name)
    {
        var bundle = Repository.Fixture("self-test", name);
        var recorded = Replay.Recorded(bundle);

        // A check that is newer than the bundle has no answers in it.
        var replayed = Replay.Of(bundle).IntersectBy(recorded.Select(check => check.Id), check => check.Id);

        Assert.NotEmpty(recorded);
        Assert.Equal(
            recorded.Select(check => (check.Id, check.Status)),
            replayed.Select(check => (check.Id, check.Status))
        );
    }

    [Theory]
    [MemberData(nameof(Messages))]
    public void A_fault_planted_in_a_Linux_answer_fails_its_own_check_alone(string message)
    {
        var (name, keyPart, planted) = Faults[message];

        var checks = Replay.Of(Qemu, (key, answer) =>
            key.Contains(keyPart, StringComparison.Ordinal) ? planted : answer
        );

        var failed = Assert.Single(checks, check => check.Status == CheckStatus.Fail);
        Assert.Equal(Replay.Prefix + name, failed.Id);
        Assert.Contains(message, failed.Message);
    }

    [Fact]
    public void A_complaint_about_another_unit_is_no_failure()
    {
        var review = Replay.Json(new UnitReview(0, "/lib/systemd/system/other.service:7: Unknown key"));

        var checks = Replay.Of(Qemu, (key, answer) => key == "self-test|unit verified" ? review : answer);

        Assert.Contains("task", checks.Names(CheckStatus.Pass));
    }
}
