using System.Text.Json.Nodes;
using NumaIo.Import;
using NumaIo.Import.Readers;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Results;
using NumaIo.Store;
using static NumaIo.Tests.Importing.KeptReports;

namespace NumaIo.Tests.Importing;

/// <summary>On the synthetic cases under Fixtures/failing.</summary>
public sealed class FioCaseTests : IDisposable
{
    private const string Depth = "\"iodepth\" : \"32\"";

    private readonly TempFolder _temp = new();

    [Theory]
    [InlineData("fio-ioscheduler", "ioscheduler=bfq")]
    [InlineData("fio-ioengine", "ioengine=libaio")]
    [InlineData("fio-numa-cpu-nodes", "numa_cpu_nodes=1")]
    public void Runs_that_differ_in_an_option_are_two_points(string name, string slower)
    {
        var steps = Import(Repository.Fixture("failing", name)).OrderBy(step => step.Imported!.Total!.Iops).ToList();
        Assert.Equal([(200_000, 1), (400_000, 1)], steps.Select(step => (step.Imported!.Total!.Iops, step.Repeat)));
        Assert.Equal("randread-4k-" + slower, steps[0].Point.Workload.Name);
    }

    [Theory]
    [InlineData("\"blocksize\" : \"4096\", \"size\" : \"1024M\"", true)]
    [InlineData("\"size\" : \"1g\", \"randrepeat\" : \"1\", \"fsync\" : \"0\", \"log_avg_msec\" : \"5\"", true)]
    [InlineData("\"size\" : \"1GiB\", \"bs\" : \"4KiB\", \"kb_base\" : \"1000\"", true)]
    [InlineData("\"size\" : \"1GiB\"", false)]
    [InlineData("\"size\" : \"1g\", \"an_option_of_the_future\" : \"0\"", false)]
    public void Spelling_and_defaults_make_no_other_experiment(string options, bool same)
    {
        WorkloadValues With(string more) =>
            One(Case("fio-ioengine", "libaio.json").Replace(Depth, $"{Depth}, {more}")).Source.Workload;
        Assert.Equal(same, With(options) == With("\"size\" : \"1G\""));
    }

    [Fact]
    public void A_sweep_with_group_reporting_is_one_linear_series_although_its_nodes_grow()
    {
        var files = Enumerable
            .Range(0, 3)
            .Select(at =>
                _temp.Write(
                    $"{at}.json",
                    Case("fio-group-reporting-sweep", $"x{1 << at}.json")
                        .Replace(Depth, $"{Depth}, \"numa_cpu_nodes\" : \"0-{at}\"")
                )
            );
        var steps = Import([.. files]);
        Assert.Single(steps.DistinctBy(step => step.Point.Workload));
        Assert.Equal(
            [(1, 400_000), (2, 800_000), (4, 1_600_000)],
            steps.Select(step => (step.Drives.Count, step.Imported!.Total!.Iops))
        );
        Assert.All(steps.SelectMany(step => step.Drives), drive => Assert.Equal(400_000, drive.Measurement!.Iops));
    }

    [Fact]
    public void Each_repeated_filename_is_a_drive()
    {
        var run = One(Case("fio-repeated-filename", "four-drives.json"));
        Assert.Equal(Enumerable.Range(0, 4).Select(drive => $"/dev/nvme{drive}n1"), run.Source.Targets);
        Assert.Equal(400_000, run.Total!.Iops);
    }

    [Theory]
    [InlineData("directory-list.json", "*")]
    [InlineData("directory-per-job.json", "test.dat")]
    public void Each_directory_is_a_target(string file, string name)
    {
        var run = One(Case("fio-directory", file));
        Assert.Equal(
            [($"/mnt/drive0/{name}", 400_000), ($"/mnt/drive1/{name}", 400_000)],
            run.Drives.Select(drive => (drive.Path, drive.Measurement!.Iops))
        );
        Assert.Equal(1, run.Source.Workload.Threads);
    }

    [Theory]
    [InlineData("fio-normal-output", "normal.txt", null)]
    [InlineData("fio-terse-output", "terse.txt", null)]
    [InlineData("fio-client-server", "one-client.json", "server1")]
    public void Every_format_gives_the_same_figures(string name, string file, string? host)
    {
        var run = One(Case(name, file));
        Assert.Equal([400_000, 400_000, 0, 1562.5, 0.08, 0.16, null, null, 60], Figures(run));
        Assert.Equal(
            (host, 4096, "/dev/nvme0n1"),
            (run.Source.Host, run.Source.Workload.BlockSize, Assert.Single(run.Source.Targets))
        );
    }

    [Fact]
    public void Each_server_has_its_own_run_and_their_sum_is_none()
    {
        var report = JsonNode.Parse(Case("fio-client-server", "one-client.json"))!;
        var jobs = report["client_stats"]!.AsArray();
        jobs.Add(jobs[0]!.DeepClone());
        jobs.Add(jobs[0]!.DeepClone());
        (jobs[1]!["hostname"], jobs[2]!["jobname"]) = ("server2", "All clients");
        Assert.Equal(
            [("server1", 400_000), ("server2", 400_000)],
            Read(report.ToJsonString()).Select(run => (run.Source.Host, run.Total!.Iops))
        );
    }

    [Fact]
    public void A_KiB_is_a_thousand_bytes_to_fio()
    {
        var run = One(Case("fio-bs-4kib", "bs-4KiB.json"));
        Assert.Equal(
            (10_000, 38.1, 4000),
            (run.Total!.Iops, Math.Round(run.Total.MibPerSecond!.Value, 1), run.Source.Workload.BlockSize)
        );
    }

    [Fact]
    public void A_job_has_only_the_global_sections_above_it() =>
        Assert.Equal(
            [("randread-4k", 400_000), ("seqread-128k", 25_000)],
            Loads(Read(Case("fio-two-globals", "result.json")))
        );

    [Theory]
    [InlineData("fio-startdelay", "range.json")]
    [InlineData("fio-startdelay", "group-reporting.json")]
    [InlineData("fio-wait-for", "group-reporting.json")]
    public void Jobs_that_took_turns_are_not_added_up(string name, string file)
    {
        var runs = Read(Case(name, file));
        Assert.All(runs, run => Assert.Equal((400_000, 1), (run.Total!.Iops, run.Warnings.Count)));
    }

    [Fact]
    public void Folded_jobs_that_may_have_taken_turns_have_no_total()
    {
        var run = One(Case("fio-startdelay", "group-reporting.json").Replace("\"disk_util\"", "\"other\""));
        Assert.Null(run.Total);
        Assert.Contains("may not have overlapped", Assert.Single(run.Warnings));
    }

    [Fact]
    public void A_reader_beside_a_writer_is_two_workloads()
    {
        var runs = Read(Case("fio-reader-and-writer", "reader-and-writer.json"));
        Assert.Equal([("randread-4k", 200_000), ("seqwrite-128k", 8000)], Loads(runs));
        Assert.Equal(
            [(0.16, 0.32), (4, 8)],
            runs.Select(run => (run.Total!.MeanLatencyMs!.Value, run.Total.P99LatencyMs!.Value))
        );
        Assert.Contains("beside=seqwrite-128k", runs[0].Source.Workload.Traits.Describe());
    }

    [Fact]
    public void What_release_1_read_differently_is_not_imported_again()
    {
        var saved = Repository.Fixture("fio", "imported-by-1.0.0");
        foreach (var file in Directory.EnumerateFiles(saved, "*", SearchOption.AllDirectories))
        {
            var copy = Path.Combine(_temp.At("out"), Path.GetRelativePath(saved, file));
            Directory.CreateDirectory(Path.GetDirectoryName(copy)!);
            File.Copy(file, copy);
        }

        Assert.Equal(
            2,
            Import(
                _temp.Write("renamed.json", Case("fio-repeated-filename", "four-drives.json")),
                Repository.Fixture("failing", "fio-reader-and-writer")
            ).Count
        );
    }

    public void Dispose() => _temp.Dispose();

    private static string Case(string name, string file) => File.ReadAllText(Repository.Fixture("failing", name, file));

    private static IEnumerable<(string, double)> Loads(IEnumerable<ImportedRun> runs) =>
        runs.Select(run => (run.Source.Workload.DefaultName(), run.Total!.Iops));

    private List<RunStep> Import(params string[] names)
    {
        using var folder = FolderImport.Open(new ResultsFolder(_temp.At("out")));
        folder.Add(RunGroup.Apart(ImportFiles.Read(names)), null, []);
        return [.. folder.Read().Runs];
    }
}
