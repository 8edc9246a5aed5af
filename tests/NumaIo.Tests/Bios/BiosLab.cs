using System.Diagnostics;
using System.Text.Json.Nodes;
using NumaIo.Model.Machines;
using NumaIo.Model.Numa;
using NumaIo.Model.Text;
using NumaIo.Platform.Startup;

namespace NumaIo.Tests.Bios;

/// <summary>A synthetic server: a fake BMC, a machine file that follows its BIOS, and a hook that only notes what it is asked.</summary>
internal sealed class BiosLab : IDisposable
{
    // It can kill the NumaIo that called it, once, at the action named in the file kill-at.
    private const string Hook = """
        #!/bin/sh
        cd "$(dirname "$0")" || exit 1
        env >>environment
        if [ "$1" = "$(cat kill-at 2>/dev/null)" ]; then rm kill-at; kill -9 "$PPID"; exit 1; fi
        case $1 in
            register) shift 2; printf '%s\n' "$@" >task ;;
            unregister) rm -f task ;;
            restart) touch restart ;;
        esac
        """;

    // The pause between two looks at a job is a thirtieth of this time-out.
    private const string BmcTimeout = "12";

    private readonly string _campaign;
    private Process? _running;

    public BiosLab(BiosVendor vendor, string keys = """ "numaProfiles": ["nps4", "nps1"] """)
    {
        Skip.IfNot(OperatingSystem.IsLinux(), "The test's restart hook is a shell script.");
        Bmc = new(vendor);
        _campaign = Lab.Folder.Write(
            "campaign.json",
            $$"""
            { {{keys}}, "targets": { "files": ["a.dat"] }, "placements": ["unpinned"],
              "workloads": [ { "threads": 1 } ], "warmup": 0, "duration": 1, "repeats": 1 }
            """
        );
        Lab.Environment[Restarter.HookVariable] = Lab.Folder.Write("hook", Hook);
        Lab.Environment["NUMAIO_BMC_PASSWORD"] = FakeBmc.Password;
        Lab.Environment["NUMAIO_BMC_TIMEOUT"] = BmcTimeout;
        if (OperatingSystem.IsLinux())
        {
            File.SetUnixFileMode(At("hook"), UnixFileMode.UserRead | UnixFileMode.UserExecute);
        }

        Lab.Folder.Write("a.dat", new string('x', 1 << 20));
        WriteMachine();
    }

    public StandInLab Lab { get; } = new();

    public FakeBmc Bmc { get; }

    /// <summary>The NPS that the firmware gives for the one that its attribute holds.</summary>
    public Func<int, int> Applied { get; set; } = nps => nps;

    /// <summary>What the OS will be after the next restart.</summary>
    public string? OsVersion { get; set; }

    public int Restarts { get; private set; }

    public bool HasTask => File.Exists(At("task"));

    public bool RestartAsked => File.Exists(At("restart"));

    public string[] Credentials => Directory.GetFiles(At("state"), "*.credential*");

    public string[] BmcOptions => ["--bmc", Bmc.Server.Address, "--bmc-user", FakeBmc.User];

    public string At(string name) => Lab.Folder.At(name);

    public Finished ByHand(params string[] more) =>
        Finish(
            Programs.NumaIo,
            ["run", _campaign, "--out", Lab.Out, "--machine", "machine.json", "--json", .. more],
            Lab.Environment
        );

    public Finished Start(params string[] more) => ByHand([.. BmcOptions, "--reboot", .. more]);

    /// <summary>Kills the NumaIo that this lab is running.</summary>
    public void Kill()
    {
        _running!.Kill();
        _running.WaitForExit();
    }

    /// <summary>Restarts the server. Its task runs with none of the user's variables but those that make the test quick.</summary>
    public Finished? Restart()
    {
        Assert.True(++Restarts <= 8, "The campaign is in a reboot loop.");
        File.Delete(At("restart"));
        Bmc.Boot();
        WriteMachine();
        var task = HasTask ? File.ReadAllLines(At("task")) : null;
        return task is null
            ? null
            : Finish(task[0], task[1..], new() { ["STANDIN_FAST"] = "1", ["NUMAIO_BMC_TIMEOUT"] = BmcTimeout });
    }

    /// <returns>The last run.</returns>
    public Finished RestartWhileAsked(Finished last)
    {
        while (RestartAsked)
        {
            last = Restart() ?? last;
        }

        return last;
    }

    public void WriteMachine()
    {
        var machine = Synthetic.Machine(cores: 16, nodes: Applied(Bmc.Nps), drives: 0, coresPerL3: 2);
        var siblings =
            Bmc.Current[Bmc.Firmware.Smt] == "Enabled"
                ? machine.Cpus.Select(cpu => cpu with { Index = cpu.Index + 16 })
                : [];
        var host = machine.Host with
        {
            Os = OsKind.Linux,
            OsBuild = null,
            OsVersion = OsVersion ?? machine.Host.OsVersion,
            BootId = $"boot {Restarts}",
            SystemVendor = Bmc.Firmware.Maker,
        };
        Lab.Folder.Write(
            "machine.json",
            JsonFormat.Write(machine with { Host = host, Cpus = [.. machine.Cpus, .. siblings] })
        );
    }

    /// <summary>Checks that the campaign is complete and has left nothing behind.</summary>
    public JsonNode Ended(Dictionary<string, string> original, params string?[] profiles)
    {
        var results = Lab.Results();
        Assert.Equal("complete", (string?)results["state"]);
        Assert.Equal(
            profiles.Select(profile => (profile, 1)),
            results["points"]!.AsArray().Select(point => ((string?)point!["numaProfile"], (int)point["runs"]!))
        );
        Assert.Equal(original, Bmc.Current);
        Assert.Empty(Bmc.Pending);
        Assert.False(HasTask);
        Assert.Empty(Credentials);
        Assert.DoesNotContain(Directory.GetFiles(Lab.Folder.Root, "*", SearchOption.AllDirectories), file =>
            File.ReadAllText(file).Contains(FakeBmc.Password, StringComparison.Ordinal)
        );
        return results;
    }

    public void Dispose()
    {
        Bmc.Dispose();
        Lab.Dispose();
    }

    private Finished Finish(string program, string[] arguments, Dictionary<string, string?> environment)
    {
        using var process = _running = Programs.Start(program, arguments, environment, Lab.Folder.Root);
        return Programs.Finish(process);
    }
}
