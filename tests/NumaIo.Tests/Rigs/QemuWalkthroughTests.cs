using NumaIo.Tests.Manual;

namespace NumaIo.Tests.Rigs;

/// <summary>
/// Runs the commands of docs/walkthroughs.md, and holds the page to their output. All that they printed is left in
/// artifacts/walkthroughs, to update the page from.
/// </summary>
[Collection(Rig.Qemu)]
[Trait("Category", Rig.Name)]
public class QemuWalkthroughTests
{
    [SkippableFact]
    public void Find_why_a_server_stops_scaling()
    {
        Rig.SkipUnlessAll();
        using var guest = new QemuGuest
        {
            Nodes = 2,
            Cpus = 4,
            Drives =
            [
                new("S1", 0) { Iops = 100 },
                new("S2", 0) { Iops = 100, ThrottleGroup = "pair" },
                new("S3", 1) { Iops = 100 },
                new("S4", 1) { Iops = 100, ThrottleGroup = "pair" },
            ],
        };

        AssertShown(Play(guest, Walkthrough.Titled("Find why a server stops scaling").Commands(), "scaling"));
    }

    [SkippableFact]
    public void Choose_a_numa_profile()
    {
        Rig.SkipUnlessAll();
        using var guest = new QemuGuest
        {
            Sockets = 1,
            Nodes = 1,
            Cpus = 4,
            Drives = [new("S1", 0) { Iops = 100 }, new("S2", 0) { Iops = 100 }],
        };
        var commands = Walkthrough.Titled("Choose a NUMA profile").Commands();
        var restart = commands.FindIndex(command => command.ExitCode == "3") + 1;

        var before = Play(guest, commands[..restart], "nps1");
        guest.Nodes = 4;
        guest.Drives = [guest.Drives[0], guest.Drives[1] with { Node = 2 }];
        var after = Play(guest, commands[restart..], "nps4");

        AssertShown([.. before, .. after]);
    }

    [SkippableFact]
    public void Qualify_a_drive()
    {
        Rig.SkipUnlessAll();
        using var guest = new QemuGuest
        {
            Nodes = 1,
            Cpus = 4,
            Drives = [new("S1", 0) { SizeMib = 4, Iops = 250 }, new("S2", 0) { SizeMib = 4, Iops = 100 }],
        };
        var walkthrough = Walkthrough.Titled("Qualify a drive");
        guest.Write("spec.json", walkthrough.Blocks("json").Single());

        AssertShown(Play(guest, walkthrough.Commands(), "qualify"));
    }

    private static List<Played> Play(QemuGuest guest, List<ShownCommand> commands, string name)
    {
        Assert.NotEmpty(commands);
        var script = commands.Select((command, n) => $"{command.Line} >{n}.out 2>&1; echo $? >{n}.code");
        guest.Boot(string.Join('\n', ["set +e", .. script]), timeoutSeconds: 2400).Expect(0);

        string Read(string file) => File.ReadAllText(guest.At(file)).Trim();
        var played = commands.Select((command, n) => new Played(command, Read($"{n}.out"), Read($"{n}.code"))).ToList();
        File.WriteAllLines(
            Path.Combine(Directory.CreateDirectory(Repository.At("artifacts", "walkthroughs")).FullName, name + ".txt"),
            played.Select(step => $"PS> {step.Shown.Line}\n{step.Output}\nPS> $LASTEXITCODE\n{step.ExitCode}")
        );
        return played;
    }

    private static void AssertShown(List<Played> played) => Assert.All(played, step =>
        {
            var (shown, output, exitCode) = step;
            var mismatch = shown.Mismatch(output);
            Assert.True(exitCode == shown.ExitCode, $"{shown.Line} exited {exitCode}:\n{output}");
            Assert.True(mismatch is null, $"The page shows:\n{mismatch}\nbut {shown.Line} printed:\n{output}");
        });

    private sealed record Played(ShownCommand Shown, string Output, string ExitCode);
}
