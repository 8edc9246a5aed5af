using System.Text;
using NumaIo.Engines.DiskSpd;
using NumaIo.Engines.Fio;
using NumaIo.Import;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Metrics;
using NumaIo.Model.Results;
using NumaIo.Store;

namespace NumaIo.Tests.Tails;

/// <summary>Folders whose steps, like those of 1.0.0, hold the engine's output but no tails.</summary>
public sealed class KeptTailTests : IDisposable
{
    private static readonly string Xml = File.ReadAllText(Repository.Fixture("diskspd", "2.2", "article1-xml.stdout"));

    private readonly TempFolder _temp = new();

    private ResultsFolder Folder => new(_temp.At("old"));

    [Fact]
    public void A_measured_DiskSpd_folder_shows_its_tails_and_no_record_changes()
    {
        SaveDiskSpd();
        var before = Records();

        var point = Programs.Cli("results", Folder.Root, "--json", "--csv", _temp.At("points.csv")).Expect(0).Json[
            "points"
        ]![0]!;
        Programs.Cli("report", Folder.Root).Expect(0);

        Printed.AssertDiskSpd(Xml, point["latencyMs"]);
        Printed.AssertDiskSpd(Xml, point["drives"]![0]!["latencyMs"]);
        var csv = File.ReadAllLines(_temp.At("points.csv")).Select(line => line.Split(',')).ToList();
        Assert.Equal($"{point["latencyMs"]!["read"]!["p90"]}", csv[1][Array.IndexOf(csv[0], "readP90LatencyMs")]);
        Assert.Contains("Read latency tail of each point", File.ReadAllText(Folder.ReportPath));
        Assert.Equal(before, Records());
    }

    [Fact]
    public void A_measured_fio_folder_gets_reads_and_writes_apart()
    {
        var output = File.ReadAllText(Repository.Fixture("fio", "mixed-histograms.json"));
        var jobs = FioJsonReader.Read(output)[0].Jobs;
        Save(EngineKind.Fio, output, [.. jobs.Select(job => job.Measure()!)]);

        var run = Reopened();

        Assert.Equal(jobs.Sum(job => job.Write!.Histogram!.Total()), run.MixedLatency!.Write.Total());
        foreach (var (job, drive) in Printed.FioJobs(output).Zip(run.Drives))
        {
            Printed.Fio(job, "read").AssertIs(Printed.Json(drive.Measurement!.LatencyMs)!["read"]);
            Printed.Fio(job, "write").AssertIs(Printed.Json(drive.Measurement.LatencyMs)!["write"]);
        }
    }

    [Fact]
    public void An_imported_folder_gets_what_a_new_import_gives()
    {
        string[] files =
        [
            "article1-xml.stdout",
            "mixed-text.stdout",
            "two-targets-text.stdout",
            "two-targets-xml.stdout",
        ];
        var fresh = new ResultsFolder(_temp.At("fresh"));
        var imported = Programs
            .Cli([
                "import",
                "--json",
                "--out",
                fresh.Root,
                .. files.Select(file => Repository.Fixture("diskspd", "2.2", file)),
            ])
            .Expect(0);
        Printed.AssertDiskSpd(Xml, imported.Json["runs"]![0]!["latencyMs"]);
        var record = fresh.Read();
        Save(record, step => File.ReadAllText(fresh.OutputPath(step, 0)!));

        static List<string> Tails(CampaignRecord record) =>
            [
                .. record
                    .Runs.SelectMany(run => run.Drives.Select(drive => drive.Measurement).Append(run.Imported!.Total))
                    .Select(measured => $"{measured!.LatencyMs}"),
            ];
        Assert.All(Tails(Folder.Read()), Assert.Empty);
        Assert.Equal(Tails(record), Tails(KeptLatencies.AddTo(Folder.Read(), Folder)));
    }

    [Fact]
    public void A_report_of_several_runs_that_was_imported_under_other_targets_is_matched_by_its_figures()
    {
        var report = Repository.Fixture("fio", "formats", "stonewall.txt");
        var fresh = new ResultsFolder(_temp.At("fresh"));
        Programs.Cli("import", "--out", fresh.Root, report).Expect(0);
        var record = fresh.Read();
        var renamed = record.Runs.Select(run =>
            run with
            {
                Imported = run.Imported! with { Sources = [run.Imported.Sources[0] with { Targets = ["other"] }] },
            }
        );
        Save(record with { Steps = [.. renamed] }, _ => File.ReadAllText(report));

        var tails = KeptLatencies
            .AddTo(Folder.Read(), Folder)
            .Runs.Select(run => run.Imported!.Total!.LatencyMs!)
            .ToList();

        Assert.InRange(tails.Distinct().Count(), 2, 9);
        Assert.Equal(record.Runs.Select(run => run.Imported!.Total!.LatencyMs), tails);
    }

    [Theory]
    [InlineData("missing")]
    [InlineData("empty")]
    [InlineData("cut")]
    [InlineData("binary")]
    [InlineData("no percentile")]
    [InlineData("other figures")]
    [InlineData("another run")]
    public void Output_that_is_missing_or_damaged_gives_null(string damage)
    {
        SaveDiskSpd();
        var path = Folder.OutputPath(Folder.Read().Steps[0], 0)!;
        File.WriteAllText(
            path,
            damage switch
            {
                "cut" => Xml[..Xml.IndexOf("<Percentile>99<", StringComparison.Ordinal)],
                "binary" => Xml.Replace("<Bucket>", "\0\u0001"),
                "no percentile" => Xml.Replace("<Percentile>50</Percentile>", ""),
                "other figures" => Xml.Replace("<TotalMilliseconds>", "<TotalMilliseconds>1"),
                "another run" => File.ReadAllText(Repository.Fixture("diskspd", "2.0.21a", "article1-xml.stdout")),
                _ => "",
            }
        );
        if (damage == "missing")
        {
            File.Delete(path);
        }

        var measured = Reopened().Drives[0].Measurement!;

        Assert.Equal((null, true), (measured.LatencyMs, measured.P99LatencyMs > 0));
    }

    public void Dispose() => _temp.Dispose();

    private RunStep Reopened() => KeptLatencies.AddTo(Folder.Read(), Folder).Runs.Single();

    private List<string> Records() =>
        [
            .. Directory
                .GetFiles(Folder.Root, "*", SearchOption.AllDirectories)
                .Where(path => path != Folder.ReportPath)
                .Order()
                .Select(File.ReadAllText),
        ];

    private void SaveDiskSpd() =>
        Save(EngineKind.Diskspd, Xml, [DiskSpdXmlReader.Read(Xml)[0].TimeSpans[0].Measure()!]);

    private void Save(EngineKind engine, string output, Measurement[] drives)
    {
        var record = Synthetic.Record(Synthetic.Machine(cores: 256), TailTests.Run(1, drives));
        Save(record with { Boots = [record.Boots[0] with { Engine = new(engine, null) }] }, _ => output);
    }

    private void Save(CampaignRecord record, Func<RunStep, string> output)
    {
        static Measurement? Old(Measurement? measured) => measured is null ? null : measured with { LatencyMs = null };
        using var writer = Folder.Lock();
        writer.WriteManifest(record.Manifest);
        foreach (var boot in record.Boots)
        {
            writer.Add(boot);
        }

        foreach (var run in record.Runs)
        {
            writer.Commit(
                run with
                {
                    Drives = [.. run.Drives.Select(drive => drive with { Measurement = Old(drive.Measurement) })],
                    Imported = run.Imported is { } origin ? origin with { Total = Old(origin.Total) } : null,
                },
                [new(Encoding.UTF8.GetBytes(output(run)), [])]
            );
        }

        writer.End(CampaignState.Complete, record.Steps.Count);
    }
}
