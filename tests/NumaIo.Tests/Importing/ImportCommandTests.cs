using System.Text;
using System.Text.RegularExpressions;
using NumaIo.Analysis;
using NumaIo.Import;
using NumaIo.Model;
using NumaIo.Model.Points;
using NumaIo.Model.Results;
using NumaIo.Store;
using static NumaIo.Tests.Importing.KeptReports;

namespace NumaIo.Tests.Importing;

public sealed class ImportCommandTests : IDisposable
{
    private readonly TempFolder _temp = new();

    private string Out => _temp.At("out");

    [Fact]
    public void Files_that_ran_together_make_one_point_that_reports_and_compares()
    {
        var imported = Programs
            .Cli("import", PathOf("2.2/sync-pair-?"), "--concurrent", "--numa-profiles", "NPS4", "--out", Out, "--json")
            .Expect(0)
            .Json;
        var point = Assert.Single(Programs.Cli("results", Out, "--json").Expect(0).Json["points"]!.AsArray())!;
        Assert.Equal("nps4/randread-4k/random-4KiB-w0-t1-q4/unknown/x2", point["id"].Text());
        Assert.Equal(imported["runs"].Each<double>("iops").Sum(), (double)point["iops"]!, 1e-6);
        Assert.Equal(imported["runs"].Each<double>("kernelPercent")[0], (double)point["machineKernelPercent"]!, 0.01);
        Assert.Null(point["p99LatencyMs"]);
        Assert.Contains("sync-pair-1.stdout", File.ReadAllText(Path.Combine(Out, "report.html")));
        Assert.Equal(
            File.ReadAllBytes(PathOf("2.2/sync-pair-1")),
            File.ReadAllBytes(Path.Combine(Out, "steps", "000001-run", "2.stdout"))
        );
        Assert.Contains("Noise is unknown", Programs.Cli("compare", Out, Out).Expect(0).Stdout);
        Assert.Equal(
            "resume-refused",
            Programs.Cli("run", "quick", "--out", Out, "--json").Expect(2).Json["error"]!["id"].Text()
        );
    }

    [Fact]
    public void A_drop_without_repeats_exits_5_and_with_them_exits_4()
    {
        string Repeat(int number, int seconds) =>
            _temp.Write(
                $"{seconds}-{number}.xml",
                Regex.Replace(Text(TwoTargetsXml), "(?<=<TestTimeSeconds>)[^<]+", $"{seconds}.0{number}")
            );
        var slow = _temp.At("slow");
        Import(Out, Repeat(1, 10), Repeat(2, 10), Repeat(3, 10));
        Import(slow, Repeat(1, 20));
        Assert.Equal("inconclusive", Programs.Cli("compare", Out, slow, "--json").Expect(5).Json["verdict"].Text());
        Import(slow, Repeat(2, 20), Repeat(3, 20));
        Assert.Equal(
            -49.95,
            (double)
                Programs.Cli("compare", Out, slow, "--json").Expect(4).Json["points"]![0]!["iops"]!["changePercent"]!,
            0.01
        );
    }

    [Fact]
    public void A_report_that_cannot_be_saved_costs_no_imported_run()
    {
        Import(Out, PathOf("2.2/sync-pair-0"));
        Directory.CreateDirectory(Path.Combine(Out, "report.html"));

        var imported = Programs.Cli("import", PathOf(TwoTargetsXml), "--out", Out, "--json").Expect(0).Json;

        Assert.Null(imported["report"]);
        Assert.Contains(imported["warnings"]!.AsArray(), warning =>
            warning.Text().StartsWith("The report was not written", StringComparison.Ordinal)
        );
        Assert.Equal(2, new ResultsFolder(Out).Read().Runs.Count());
    }

    [Fact]
    public void A_report_from_before_the_last_results_is_called_old()
    {
        Assert.DoesNotContain(
            "older",
            Programs.Cli("import", PathOf("2.2/sync-pair-0"), "--out", Out).Expect(0).Stdout
        );
        File.SetLastWriteTimeUtc(Path.Combine(Out, "report.html"), DateTime.UtcNow.AddHours(-1));

        Assert.Contains("older than these results", Programs.Cli("results", Out).Expect(0).Stdout);
    }

    [Fact]
    public void Nothing_is_written_when_one_file_is_unreadable()
    {
        var error = Programs
            .Cli(
                "import",
                PathOf(TwoTargetsXml),
                _temp.Write("empty.txt", ""),
                _temp.At("*.xml"),
                "--out",
                Out,
                "--json"
            )
            .Expect(2)
            .Json["error"]!;
        Assert.Contains("empty.txt: It is empty", error["message"].Text());
        Assert.Contains("*.xml: No file matches", error["message"].Text());
        Assert.False(Directory.Exists(Out));
    }

    [Fact]
    public void A_run_counts_once_however_it_is_copied()
    {
        var text = Text(TwoTargetsText);
        Import(Out, PathOf(TwoTargetsText));
        File.WriteAllText(_temp.At("renamed.txt"), Wrap(text, 80), Encoding.Unicode);
        var analysis = Import(
            Out,
            _temp.At("renamed.txt"),
            _temp.Write("notes.md", Text("2.2/mixed-text") + text),
            _temp.Write("part.txt", text[text.IndexOf("Total IO", StringComparison.Ordinal)..])
        );
        Assert.Equal([1, 1], analysis.Points.Select(point => point.Runs.Count));
    }

    [Fact]
    public void Other_drives_and_other_hosts_are_not_repeats()
    {
        var analysis = Import(
            Out,
            PathOf("2.2/sync-pair-0"),
            PathOf("2.2/sync-pair-1"),
            _temp.Write("b.xml", Text("2.2/sync-pair-0").Replace(">vm<", ">other<"))
        );
        Assert.Equal(
            [("randread-4k", PointKind.Sweep), ("randread-4k", PointKind.Solo), ("randread-4k.2", PointKind.Sweep)],
            analysis.Points.Select(point => (point.Point.Workload.Name, point.Point.Kind))
        );
    }

    [Fact]
    public void A_fragment_shows_what_it_does_not_tell_as_unknown()
    {
        var text = Text(TwoTargetsText);
        var point = Assert.Single(
            Import(Out, _temp.Write("part.txt", text[text.IndexOf("Total IO", StringComparison.Ordinal)..])).Points
        );
        Assert.Equal(new(BlockSize: 4096, WritePercent: 0), point.Point.Workload.Known);
        Assert.Equal((34112.91, 2.46, null), (point.Iops!.Mean, point.P99LatencyMs, point.MachineKernelPercent));
    }

    [Fact]
    public void A_run_that_is_there_alone_is_not_added_again_with_others()
    {
        Import(Out, PathOf("2.2/sync-pair-0"));
        using var import = FolderImport.Open(new(Out));
        var together = RunGroup.Together(ImportFiles.Read([PathOf("2.2/sync-pair-?")]), []);
        Assert.Contains("count twice", Assert.Throws<NumaIoException>(() => import.Add(together, null, [])).Message);
    }

    [Fact]
    public void Files_that_did_not_overlap_are_not_added_up() =>
        Assert.Contains(
            "did not overlap",
            Assert
                .Throws<NumaIoException>(() =>
                    RunGroup.Together(
                        ImportFiles.Read([
                            PathOf("2.2/sync-pair-0"),
                            _temp.Write("late.xml", Text("2.2/sync-pair-1").Replace("<RunTime>2026", "<RunTime>2027")),
                        ]),
                        []
                    )
                )
                .Message
        );

    [Theory]
    [InlineData("#1")]
    [InlineData(@"\\.\PhysicalDrive1")]
    public void One_disk_does_not_count_as_two_drives(string again) =>
        Assert.Contains(
            "the same disk, #1",
            Assert
                .Throws<NumaIoException>(() =>
                    RunGroup.Together(
                        ImportFiles.Read([
                            _temp.Write("a.xml", Text("2.2/sync-pair-0").Replace(@"C:\bench\a.dat", "#1")),
                            _temp.Write("b.xml", Text("2.2/sync-pair-1").Replace(@"C:\bench\b.dat", again)),
                        ]),
                        []
                    )
                )
                .Message
        );

    [Fact]
    public void Bare_file_names_in_one_run_share_a_device() =>
        Assert.True(
            Import(
                Out,
                _temp.Write("bare.xml", Regex.Replace(Text(TwoTargetsXml), @"(?<=<Path>)[^<]*\\", ""))
            ).SharesOneDevice
        );

    [Theory]
    [InlineData("(?<=<IOCount>)[0-9]+")]
    [InlineData("(?<=ActiveProcessorMask=\")[^\"]+")]
    public void A_damaged_number_is_named_as_the_cause(string number) =>
        Assert.StartsWith(
            "The XML is damaged: a number",
            Assert.Throws<FormatException>(() => Read(Regex.Replace(Text(TwoTargetsXml), number, "zz"))).Message
        );

    [Fact]
    public void Measured_runs_are_not_mixed_with_imported_ones()
    {
        using (var measured = new ResultsFolder(Out).Lock())
        {
            measured.WriteManifest(
                new Manifest
                {
                    Campaign = new() { Name = "measured", Workloads = [Synthetic.RandomRead] },
                }
            );
        }

        Assert.Equal("import-refused", Assert.Throws<NumaIoException>(() => Import(Out, PathOf(TwoTargetsXml))).Id);
    }

    public void Dispose() => _temp.Dispose();

    private static CampaignAnalysis Import(string folder, params string[] files)
    {
        using var import = FolderImport.Open(new(folder));
        import.Add(RunGroup.Apart(ImportFiles.Read(files)), null, []);
        return CampaignAnalysis.Of(import.Read());
    }
}
