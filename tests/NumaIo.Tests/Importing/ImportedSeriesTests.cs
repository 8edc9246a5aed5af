using System.Text;
using System.Text.RegularExpressions;
using NumaIo.Analysis;
using NumaIo.Analysis.Comparing;
using NumaIo.Import;
using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Results;
using NumaIo.Store;
using static NumaIo.Tests.Importing.KeptReports;

namespace NumaIo.Tests.Importing;

/// <summary>On the synthetic cases under Fixtures/failing.</summary>
public sealed class ImportedSeriesTests : IDisposable
{
    private readonly TempFolder _temp = new();
    private readonly List<string> _warnings = [];

    [Theory]
    [InlineData("diskspd-f", "randread-4k-f1G", "randread-4k")]
    [InlineData("diskspd-z", "randwrite-4k", "randwrite-4k-Z64M")]
    [InlineData("diskspd-si", "seqread-4k", "seqread-4k-si")]
    [InlineData("diskspd-x", "randread-4k", "randread-4k-x")]
    [InlineData("diskspd-i", "randread-4k", "randread-4k-I1")]
    public void Runs_that_differ_in_an_option_are_two_points(string name, string faster, string slower)
    {
        var analysis = Import("out", Case(name));
        Assert.Equal([(slower, 200_000), (faster, 400_000)], Points(analysis));
        Assert.DoesNotContain(analysis.Findings, finding => finding.Id == "unstable");
    }

    [Fact]
    public void Reads_and_writes_are_told_apart_without_a_header() =>
        Assert.Equal([("write-4k", 20_000), ("read-4k", 100_000)], Points(Import("out", Case("diskspd-no-header"))));

    [Fact]
    public void A_mix_without_a_header_is_named_by_its_share_and_counts_once()
    {
        var text = Text("2.2/mixed-text");
        var part = _temp.Write("part.txt", Cut(text, "Command Line", "Results for"));
        var point = Assert.Single(Import("out", part, PathOf("2.2/mixed-text")).Points);
        Assert.Equal(["about 30% writes"], point.Point.Workload.Known.Traits.Options);
        Assert.Single(point.Runs);
    }

    [Fact]
    public void Ids_stay_when_more_is_imported_and_descriptions_show_what_differs()
    {
        var first = Assert.Single(Import("out", Case("diskspd-f", "f1G.xml")).Points).Point;
        Assert.Equal("4KiB random reads, 2 threads at depth 32", first.Workload.Describe());

        var points = Import(
            "out",
            Case("diskspd-f"),
            Case("diskspd-x", "x.xml"),
            Repeat("diskspd-f", "f1G.xml")
        ).Points;

        Assert.Equal((first.Id, 2), (points[0].Point.Id, points[0].Runs.Count));
        Assert.Equal(["randread-4k", "randread-4k.2"], points.Take(2).Select(point => point.Point.Workload.Name));
        Assert.Equal(["-f1G", null], points.Take(2).Select(point => point.Point.Workload.Known.Traits.Describe()));
    }

    [Fact]
    public void Times_seeds_and_a_longer_CPU_list_split_no_series()
    {
        var text = Text(TwoTargetsXml);
        var other = Regex
            .Replace(text, "(?<=<(Warmup|Cooldown|RandSeed|Duration|Progress|IoBucketDuration)>)[0-9]+", "1")
            .Replace("</Affinity>", """<AffinityGroupAssignment Group="0" Processor="0"/></Affinity>""");
        Assert.Equal(One(text).Source.Workload, One(other).Source.Workload);
        Assert.Equal(new WorkloadValues(AccessPattern.Random, 4096, 0, 2, 8), One(other).Source.Workload);
    }

    [Theory]
    [InlineData("randread-4k", 2, "f1G.xml")]
    [InlineData("randread-4k-untimed", 1, "whole-drive.xml")]
    public void A_series_stored_without_its_options_takes_only_true_repeats(string name, int runs, string file)
    {
        Import("new", Case("diskspd-f", "f1G.xml"));
        var record = new ResultsFolder(_temp.At("new")).Read();
        var step = record.Runs.Single();
        var plain = step.Point.Workload.Known.WithoutOptions();
        using (var old = new ResultsFolder(_temp.At("old")).Lock())
        {
            old.WriteManifest(record.Manifest);
            old.Add(record.Boots[0]);
            old.Commit(
                step with
                {
                    Point = step.Point with { Workload = Workload.From("randread-4k", plain) },
                    Imported = step.Imported! with { Sources = [step.Imported.Sources[0] with { Workload = plain }] },
                },
                [new LaunchOutput(File.ReadAllBytes(Case("diskspd-f", "f1G.xml")), [])]
            );
        }

        var analysis = Import("old", Case("diskspd-f", "f1G.xml"), Repeat("diskspd-f", file));

        Assert.Equal(2, analysis.Record.Runs.Count());
        Assert.Equal((name, runs), (analysis.Points[^1].Point.Workload.Name, analysis.Points[^1].Runs.Count));
    }

    [Fact]
    public void Compare_pairs_by_options_and_lists_those_of_a_whole_folder()
    {
        var (both, ports, routines) = (
            Import("both", Case("diskspd-x")),
            Import("ports", Case("diskspd-x", "completion-ports.xml")),
            Import("x", Case("diskspd-x", "x.xml"))
        );

        Assert.Equal(200_000, Assert.Single(new PointMatching(both, routines).Pairs).Base.Iops!.Mean);
        Assert.Single(new PointMatching(ports, routines).Pairs);
        Assert.Contains(new("engine options", "untimed", "-x untimed"), SetupDifference.Between(ports, routines));
    }

    [Fact]
    public void A_note_is_skipped_in_a_folder_and_refused_by_name()
    {
        Assert.Equal(400_000, Assert.Single(Import("out", Case("stray-notes")).Points).Iops!.Mean);
        Assert.Contains("notes.txt was skipped", Assert.Single(_warnings));
        Assert.Throws<NumaIoException>(() => ImportFiles.Read([Case("stray-notes"), Case("stray-notes", "notes.txt")]));
        var onlyNotes = Path.GetDirectoryName(_temp.Write("notes.txt", "Drive moved."))!;
        Assert.Contains("notes.txt", Assert.Throws<NumaIoException>(() => ImportFiles.Read([onlyNotes])).Message);
    }

    [Fact]
    public void CPU_use_that_DiskSpd_could_not_gather_is_unknown()
    {
        var text = File.ReadAllText(Case("diskspd-cpu-warning", "result.txt"));
        var point = Assert.Single(Import("out", Case("diskspd-cpu-warning")).Points);
        Assert.Equal(
            (100_000, null, null),
            (point.Iops!.Mean, point.MachineKernelPercent, point.KernelMicrosecondsPerIo)
        );
        Assert.Contains(
            "CPU figures are unknown",
            Assert.Single(One(Wrap(text.ReplaceLineEndings("\n"), 30)).Warnings)
        );
        Assert.Equal(
            [true, false, true],
            Read(Text(TwoTargetsText) + text + Text(TwoTargetsText)).Select(run => run.Source.Cpu is not null)
        );
    }

    [Fact]
    public void Figures_that_no_drive_can_give_are_implausible()
    {
        var findings = Import("out", Case("impossible-figures"))
            .Findings.Where(finding => finding.Id == "implausible")
            .ToList();
        Assert.Equal(2, findings.Count);
        Assert.Contains(findings, finding => finding.Summary.Contains("100,000 MiB/s", StringComparison.Ordinal));
        Assert.Contains(findings, finding => finding.Summary.Contains("0.0005 ms", StringComparison.Ordinal));
        Assert.DoesNotContain(Import("sound", Case("diskspd-f")).Findings, finding => finding.Id == "implausible");
    }

    [Fact]
    public void A_name_in_a_guessed_code_page_draws_a_warning()
    {
        var run = ImportFiles.Read([Case("diskspd-windows-1251")])[0].Runs[0];
        Assert.Equal(@"D:\тест\данные.dat", run.Drives[0].Path);
        Assert.Contains("Windows-1251", Assert.Single(run.Warnings));

        var text = Text(TwoTargetsText).Replace("a.dat", "да.dat");
        var bytes = CodePagesEncodingProvider.Instance.GetEncoding(1251)!.GetBytes(text);
        Assert.Contains("a guess", Assert.Single(NumaIo.Import.Readers.ReportFile.Read("report", bytes)[0].Warnings));
        Assert.Empty(One(text).Warnings);
    }

    [Fact]
    public void An_imported_report_is_dated_by_its_last_run_or_not_at_all()
    {
        Assert.Contains(
            "2026-01-01 10:10 UTC",
            NumaIo.Reports.HtmlReport.Render(Import("out", Case("diskspd-f")), "No charts.")
        );
        Assert.Equal(default, Import("undated", Case("diskspd-no-header")).Record.Date);
    }

    [Theory]
    [InlineData(2)]
    [InlineData(1, "--drives", "/dev/nvme1n1")]
    public void An_export_without_serials_is_planned_by_path(int points, params string[] more)
    {
        var plan = Programs
            .Cli(["plan", "drive-scaling", "--machine", Case("hwloc-no-serials", "machine.xml"), .. more])
            .Expect(0);
        Assert.Contains($"{points} point", plan.Stdout);
        Assert.Matches("/dev/nvme1n1, node 1: CPUs 0:4-7", plan.Stdout);
        Assert.Equal(points == 2, Regex.IsMatch(plan.Stdout, "/dev/nvme0n1, node 0: CPUs 0:0-3"));
    }

    public void Dispose() => _temp.Dispose();

    private static string Case(params string[] parts) => Repository.Fixture(["failing", .. parts]);

    private static IEnumerable<(string, double)> Points(CampaignAnalysis analysis) =>
        analysis.Points.Select(point => (point.Point.Workload.Name, point.Iops!.Mean)).OrderBy(point => point.Mean);

    private string Repeat(params string[] parts) =>
        _temp.Write("repeat.xml", File.ReadAllText(Case(parts)).Replace("<RunTime>2026", "<RunTime>2027"));

    private CampaignAnalysis Import(string folder, params string[] files)
    {
        using var import = FolderImport.Open(new(_temp.At(folder)));
        import.Add(RunGroup.Apart(ImportFiles.Read(files, _warnings)), null, _warnings);
        return CampaignAnalysis.Of(import.Read());
    }
}
