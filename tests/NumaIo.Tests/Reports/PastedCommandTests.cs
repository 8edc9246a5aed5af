using System.Net;
using System.Text.RegularExpressions;
using NumaIo.Engines;
using NumaIo.Engines.DiskSpd;
using NumaIo.Engines.Fio;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Reports;
using NumaIo.Reports.Points;
using NumaIo.Store;
using NumaIo.Tests.Engines;
using NumaIo.Tests.Snapshots;

namespace NumaIo.Tests.Reports;

public sealed class PastedCommandTests : IDisposable
{
    private const string TwoStreams = """
        { "targets": { "scratchFiles": 2, "size": "1MiB" }, "driveCounts": 2, "oversubscribe": true,
          "warmup": 0, "duration": 1, "repeats": 1, "workloads": { "name": "both", "streams": [
            { "name": "reader", "threads": 1, "queueDepth": 1 },
            { "name": "writer", "writePercent": 100, "threads": 1, "queueDepth": 1 } ] } }
        """;

    private readonly TempFolder _folder = new();

    public void Dispose() => _folder.Dispose();

    [SkippableTheory]
    [InlineData("fio")]
    [InlineData("diskspd")]
    public void Without_its_gate_a_launched_command_is_the_one_that_a_plan_prints(string name)
    {
        Skip.If(
            OperatingSystem.IsWindows() != (name == "diskspd"),
            "Each gate exists only on the system of its engine."
        );
        IEngine engine = name == "fio" ? new FioEngine("fio") : new DiskSpdEngine("diskspd.exe");
        var load = Loads.On(TargetKind.File, _folder.At("a.dat"), _folder.At("b.dat"));

        using var gated = engine.Gate(load);

        Assert.NotEqual(engine.Commands(load), gated.Commands);
        Assert.Equal(engine.Commands(load), gated.Commands.Select(UngatedCommand.Of));
    }

    [SkippableFact]
    public void The_fio_commands_of_a_report_run_together_in_sh_and_leave_nothing()
    {
        Skip.If(!OperatingSystem.IsLinux() || Programs.Find("fio") is null, "It needs fio on Linux.");
        var results = _folder.At("it's $here");
        Programs.Cli("run", _folder.Write("c.json", TwoStreams), "--out", results, "--engine", "fio").Expect(0);
        var before = Directory.GetFileSystemEntries(results);
        var script = Assert.Single(Copied(File.ReadAllText(Path.Combine(results, "report.html"))));

        var ran = Programs.Run("sh", [_folder.Write("paste.sh", script)], folder: results, timeoutSeconds: 60);

        Assert.Equal((0, ""), (ran.ExitCode, ran.Stderr));

        // Each stream did I/O on both files.
        Assert.Equal(4, Regex.Count(ran.Stdout, "\"total_ios\" : [1-9]"));
        Assert.Equal(2, Regex.Count(script, " &$", RegexOptions.Multiline));
        Assert.Equal(before, Directory.GetFileSystemEntries(results));
    }

    [SkippableFact]
    public void Several_processes_run_at_once_in_PowerShell_on_files_of_their_own()
    {
        var shell = Programs.Find("powershell") ?? Programs.Find("pwsh");
        Skip.If(shell is null, "PowerShell is not on PATH.");
        var theirs = _folder.Write("it's [a] $file.dat", "the user's, by now");

        // Each stands in for DiskSpd. It waits until the other has begun, and then tells its file's size.
        var engine = _folder.Write(
            "engine.ps1",
            """
            New-Item "$PSScriptRoot/began-$PID" | Out-Null
            while (@(Get-ChildItem "$PSScriptRoot/began-*").Count -lt 2) { Start-Sleep -Milliseconds 50 }
            "$($args.Count) $((Get-Item -LiteralPath $args[-1]).Length)"
            """
        );
        var run = Run(TargetKind.Scratch, writePercent: 100, [theirs, _folder.At("b.dat")], target =>
            [shell!, "-NoProfile", "-ExecutionPolicy", "Bypass", "-File", engine, "-yrNumaIo-1-start", target]
        );
        var script = _folder.Write("paste.ps1", RunCommands.Of(run, Shell.PowerShell)!.Text);

        var ran = Programs.Run(shell!, ["-NoProfile", "-ExecutionPolicy", "Bypass", "-File", script]);

        Assert.Equal(("1 1572864\n1 1572864\n", ""), (ran.Stdout.ReplaceLineEndings("\n"), ran.Stderr));
        Assert.Equal("the user's, by now", File.ReadAllText(theirs));
        Assert.Empty(Directory.GetFiles(_folder.Root, "*.by-hand"));
    }

    [Theory]
    [InlineData(0, "diskspd.exe -w0 '#2'", null)]
    [InlineData(30, "diskspd.exe -w30 PATH-OF-S2", "destroys the data on S1 and S2")]
    public void A_command_that_would_write_to_a_drive_says_so_and_has_no_path(int writes, string shown, string? warning)
    {
        var run = Run(TargetKind.Raw, writes, ["#1", "#2"], target => ["diskspd.exe", $"-w{writes}", target]);

        foreach (var one in new[] { run, SampleRecords.Fail(run) })
        {
            var html = HtmlReport.Render(Synthetic.Record(SampleRecords.Machine, one).Analysed());

            Assert.Contains(Copied(html), text => text.Contains(shown, StringComparison.Ordinal));
            Assert.All(Copied(html), text =>
                Assert.Equal(writes > 0, text.StartsWith("# DESTROYS", StringComparison.Ordinal))
            );
            Assert.Equal(writes == 0, Copied(html).Any(text => text.Contains("'#", StringComparison.Ordinal)));
            Assert.Contains(warning ?? "The drives are only read.", html);
        }
    }

    [SkippableFact]
    public void Pasted_as_it_is_a_fio_command_for_a_drive_writes_nothing()
    {
        Skip.If(!OperatingSystem.IsLinux() || Programs.Find("fio") is null, "It needs fio on Linux.");

        // A file stands in for the drive.
        var content = new string('x', 1 << 20);
        var drive = _folder.Write("drive", content);
        var run = Run(TargetKind.Raw, writePercent: 100, [drive], _ => []);
        var load = new Load
        {
            Workload = run.Point.Workload,
            Drives = [run.Point.Drives[0] with { Cpus = [] }],
            WarmupSeconds = 0,
            DurationSeconds = 1,
            Seed = 1,
        };
        run = run with { Launches = [new(new FioEngine("fio", "psync").Commands(load)[0], 0, "")] };

        var ran = Programs.Run("sh", ["-c", RunCommands.Of(run, Shell.Sh)!.Text], folder: _folder.Root);

        Assert.NotEqual(0, ran.ExitCode);
        Assert.Equal([drive], Directory.GetFiles(_folder.Root));
        Assert.Equal(content, File.ReadAllText(drive));
    }

    [Theory]
    [InlineData("profiles")]
    [InlineData("everything")]
    public void The_commands_of_a_format_1_folder_have_no_gate(string name)
    {
        const string Gate = "exec_prerun|iops_log|-y[rps]";
        var record = new ResultsFolder(SavedFolders.At(name)).Read();

        var copied = Copied(HtmlReport.Render(record.Analysed(), "No charts."));

        Assert.Matches(Gate, string.Join(' ', record.Runs.First().Launches[0].Command));
        Assert.True(copied.Count >= record.Analysed().Points.Count);
        Assert.All(copied, text => Assert.DoesNotMatch(Gate, text));
    }

    [Fact]
    public void A_soak_gives_the_command_of_one_part_and_says_so()
    {
        var run = Run(TargetKind.Raw, 0, ["#1"], target => ["diskspd.exe", "-d60", "-ypNumaIo-1-stop", target]);
        var parts = Enumerable
            .Range(1, 2)
            .Select(part => run with { Part = new(part, 60, SyntheticSoak.Began.AddMinutes(2 * part)) });

        var html = HtmlReport.Render(Synthetic.Record(SampleRecords.Machine, [.. parts]).Analysed(), "No charts.");

        Assert.Equal(["diskspd.exe -d60 '#1'"], Copied(html));
        Assert.Contains("one part of the soak", html);
    }

    [SkippableFact]
    public void An_application_gets_its_variables_as_text_and_says_what_else_it_had()
    {
        Skip.If(OperatingSystem.IsWindows(), "The folder's commands are for sh.");
        var record = new ResultsFolder(SavedFolders.At("everything")).Read();
        var application = record.Campaign.Applications[0] with
        {
            Environment = new Dictionary<string, string> { ["MODE"] = "it's $copy {copy}" },
            Inputs = ["/lab/model.dat"],
        };
        record = record with
        {
            Manifest = record.Manifest with { Campaign = record.Campaign with { Applications = [application] } },
        };
        var run = record.Steps.OfType<ApplicationStep>().First();

        var commands = ApplicationCommands.Of(record, run, run.Copies[0], new(["printenv", "MODE"], 0, ""));

        Assert.Equal("it's $copy 0\n", Programs.Run("sh", ["-c", commands.Text + "\nprintenv MODE"]).Stdout);
        Assert.Matches("a copy of /lab/model.dat. NumaIo pinned it to CPUs", commands.Notes);
    }

    [Theory]
    [InlineData(Shell.Sh, "export 'A; b=1'")]
    [InlineData(Shell.PowerShell, "[Environment]::SetEnvironmentVariable('A; b', '1')")]
    public void The_name_of_a_variable_stays_text(Shell shell, string line) =>
        Assert.Equal(line, shell.SetVariable("A; b", "1"));

    private static List<string> Copied(string html) =>
        [
            .. Regex
                .Matches(html, "Copy</button><pre>(.*?)</pre>", RegexOptions.Singleline)
                .Select(match => WebUtility.HtmlDecode(match.Groups[1].Value)),
        ];

    private static RunStep Run(TargetKind kind, int writePercent, string[] paths, Func<string, string[]> command)
    {
        var point = Synthetic.Point(
            SampleRecords.Machine,
            paths.Length,
            Synthetic.RandomRead with
            {
                WritePercent = writePercent,
            }
        );
        PlacedTarget At(PlacedTarget drive, string path) =>
            drive with
            {
                Target = drive.Target with { Kind = kind, Path = path, SizeBytes = 3 << 19 },
            };
        return Synthetic.Run(SampleRecords.Machine, point with { Drives = [.. point.Drives.Zip(paths, At)] }, _ =>
            1000
        ) with
        {
            Launches = [.. paths.Select(path => new Launch(command(path), 0, ""))],
        };
    }
}
