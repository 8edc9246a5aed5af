using NumaIo.Model;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Platform.Facts;
using NumaIo.Platform.Hosting;
using NumaIo.Platform.Probing;
using NumaIo.Runner.Bios;
using NumaIo.Runner.Requests;

namespace NumaIo.Tests.Bios;

public class PendingRestartTests
{
    private const string Version = @"HKLM\SOFTWARE\Microsoft\Windows\CurrentVersion\";

    [Theory]
    [InlineData(false, false, false)]
    [InlineData(true, false, true)]
    [InlineData(false, true, true)]
    [InlineData(null, true, true)]
    [InlineData(false, null, null)]
    public void Either_of_Windows_keys_means_a_restart_is_due(bool? servicing, bool? update, bool? pending)
    {
        static ProbeResult Key(bool? exists) =>
            exists is { } known ? new(BitConverter.GetBytes(known)) : ProbeResult.Failed(5, "denied");
        Dictionary<string, ProbeResult> answers = new()
        {
            [Version + @"Component Based Servicing\RebootPending|exists"] = Key(servicing),
            [Version + @"WindowsUpdate\Auto Update\RebootRequired|exists"] = Key(update),
        };

        Assert.Equal(pending, Replay(OsKind.Windows, answers));
    }

    [Theory]
    [InlineData(0, true)]
    [InlineData(2, false)]
    [InlineData(13, null)]
    public void Linux_has_a_file_for_it(int error, bool? pending) =>
        Assert.Equal(
            pending,
            Replay(
                OsKind.Linux,
                new()
                {
                    ["read /run/reboot-required"] = error == 0 ? ProbeResult.Of("") : ProbeResult.Failed(error, "no"),
                }
            )
        );

    [Theory]
    [InlineData(true, true, false, "restart-pending")]
    [InlineData(true, null, false, null)]
    [InlineData(false, true, false, null)]
    [InlineData(true, true, true, null)]
    public void A_sweep_that_has_yet_to_change_the_bios_is_refused(bool reboot, bool? pending, bool staged, string? id)
    {
        var request = new RunRequest
        {
            Campaign = new()
            {
                Name = "sweep",
                Workloads = [],
                NumaProfiles = ["nps1", "nps4"],
            },
            Folder = new("unused"),
            Reboot = reboot,
        };
        Step[] steps = staged ? [new BiosStep { Action = BiosAction.Stage }] : [];

        var refusal = Record.Exception(() =>
            BiosAdmission.ThrowIfRestartPending(request, new() { RestartPending = pending }, new(steps))
        );

        Assert.Equal(id, ((NumaIoException?)refusal)?.Id);
    }

    private static bool? Replay(OsKind os, Dictionary<string, ProbeResult> answers) =>
        HostFactsReader.Read(Hosts.Current, os, new ReplayedProbes(answers), TimeSpan.Zero).RestartPending;
}
