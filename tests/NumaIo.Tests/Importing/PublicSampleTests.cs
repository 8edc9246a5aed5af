using System.Globalization;
using NumaIo.Import.Readers;

namespace NumaIo.Tests.Importing;

public class PublicSampleTests
{
    [SkippableFact]
    public void Every_DiskSpd_sample_gives_its_expected_figures()
    {
        var rows = File.ReadAllLines(Repository.Sample("diskspd", "expected.tsv")).Skip(1).Select(line => line.Split('\t')).ToList();
        Assert.Equal(Directory.GetFiles(Repository.Sample("diskspd")).Count(file => !file.EndsWith(".tsv", StringComparison.Ordinal)), rows.Count);
        Assert.All(rows, row =>
        {
            var run = Assert.Single(Read("diskspd", row[0]));
            var (total, cpu) = (run.Total, run.Source.Cpu);
            static string Text(double? value, int decimals) => value?.ToString("F" + decimals, CultureInfo.InvariantCulture) ?? "-";

            // The fragment does not state its CPU count, but its table is whole.
            string[] found =
            [
                Text(total?.Iops, 2), Text(total?.MibPerSecond, 2), Text(total?.ReadIops, 2), Text(total?.WriteIops, 2), Text(total?.MeanLatencyMs, 3), Text(total?.P99LatencyMs, 3),
                Text(cpu?.Kernel, 2), Text(cpu?.User, 2), Text(row[^1] == "fragment" ? null : cpu?.Count, 0), Text(run.TotalThreads, 0), Text(total?.Seconds, 2),
            ];
            Assert.Equal(row[2..^1], found);
            Assert.Equal(row[^1] == "failed", run.Failure is not null);
        });
    }

    [SkippableFact]
    public void Every_capture_from_Wine_gives_its_figures_or_its_failure()
    {
        string[] failed = ["missing-target", "ctrl-c", "stop-", "target-shrinks", "duration-zero", "backtick"];
        Assert.All(Directory.GetFiles(Repository.Sample("diskspd-wine"), "*.stdout", SearchOption.AllDirectories), path =>
        {
            var (name, text) = (Path.GetFileName(path), File.ReadAllText(path));
            if (!text.Contains("<Results>") && !text.Contains("Input parameters"))
            {
                Assert.Throws<FormatException>(() => Read(path));
                return;
            }

            var run = Assert.Single(Read(path));
            Assert.Equal(failed.Any(start => name.StartsWith(start, StringComparison.Ordinal)), run.Failure is not null);
            Assert.Equal(run.Failure is null, run.Total?.Iops > 0);
            if (run.Total is { } total)
            {
                Assert.Equal(total.Iops, run.Drives.Sum(drive => drive.Measurement!.Iops), 0.05);
                Assert.Equal(total.Iops * run.Source.Workload.BlockSize!.Value / (1 << 20), total.MibPerSecond!.Value, 0.01);
                Assert.Equal(2, run.Cpu!.Count);
            }
        });
    }

    [SkippableTheory]
    [InlineData("fio-3.26-windowsaio-randwrite.json", new[] { 2167.231601 }, 8.466, 0.459323)]
    [InlineData("fio-2.17-duplicate-keys.json", new[] { 8086.673998, 2457.017193 }, 126.354, 0.245531)]
    [InlineData("fio-2.1.4-five-jobs-microseconds.json", new[] { 133.0, 253, 1610, 317, 323 }, 66.522, 478.73747)]
    public void Fio_samples_give_one_run_for_each_stonewalled_job_in_the_units_of_their_version(string file, double[] iops, double firstMib, double firstLatencyMs)
    {
        var runs = Read("fio", file);
        Assert.Equal(iops, runs.Select(run => run.Total!.Iops));
        Assert.Equal(firstMib, runs[0].Total!.MibPerSecond!.Value, 0.001);
        Assert.Equal(firstLatencyMs, runs[0].Total!.MeanLatencyMs!.Value, 1e-6);
        Assert.All(runs, run => Assert.Null(run.Source.Cpu));
    }

    [SkippableTheory]
    [InlineData("fio-3.13-windowsaio-errors-before-json.txt", "error 42")]
    [InlineData("fio-3.33-failed-messages-before-json.txt", "error 22")]
    public void Failed_fio_samples_give_their_error_and_no_figures(string file, string error)
    {
        var run = Assert.Single(Read("fio", file));
        Assert.Contains(error, run.Failure);
        Assert.Null(run.Total);
    }

    [SkippableFact]
    public void Trimmed_CPU_rows_give_the_mean_but_no_table()
    {
        var run = Assert.Single(Read("diskspd", "text-2.2-2-sockets-4-nodes-5-groups-320cpu-trimmed.txt"));
        Assert.Null(run.Cpu);
        Assert.Empty(run.Machine.Cpus);
        Assert.Equal(320, run.Source.Cpu!.Count);
    }

    [SkippableFact]
    public void The_topology_and_pinning_of_version_2_3_are_rebuilt()
    {
        var run = Assert.Single(Read("diskspd", "xml-2.3.0-read-latency-cache-topology.xml"));
        var cpus = run.Machine.Cpus;
        Assert.Equal((12, 6, 2), (cpus.Count, cpus.DistinctBy(cpu => cpu.Core).Count(), cpus.DistinctBy(cpu => cpu.L3).Count()));
        Assert.Equal([new(0, 0)], run.Drives[0].Cpus);
    }

    private static IReadOnlyList<ImportedRun> Read(params string[] parts) => ReportFile.Read(parts[^1], File.ReadAllBytes(Repository.Sample(parts)));
}
