using System.Text.Json.Nodes;
using NumaIo.Import;
using NumaIo.Import.Readers;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Metrics;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Store;

namespace NumaIo.Cli.Output;

/// <summary>What <c>import</c> prints. Scripts rely on the JSON names.</summary>
/// <param name="Filings">One for each group; null without a folder.</param>
internal sealed record ImportOutput(
    IReadOnlyList<ImportedFile> Files,
    IReadOnlyList<RunGroup> Groups,
    IReadOnlyList<Filing>? Filings,
    ResultsFolder? Folder,
    IReadOnlyList<string> Warnings
)
{
    private IEnumerable<RunGroup> Concurrent => Groups.Where(group => group.Runs.Count > 1);

    public void Print(bool json)
    {
        if (json)
        {
            Terminal.Json(Json());
            return;
        }

        var runs = Files.SelectMany(file => file.Runs).ToList();
        Terminal.Table(
            ["File", "Workload", ">Targets", ">IOPS", ">MiB/s", ">Mean ms", ">p99 ms", ">Kernel", ">User", ">Seconds"],
            runs.Select(run =>
                    Row(
                        run.Name,
                        run.Failure is null ? Workload.From("", run.Source.Workload).Describe() : "failed",
                        run.Drives.Count,
                        run.Total,
                        run.Loose,
                        run.Source.Cpu
                    )
                )
                .Concat(
                    Concurrent.Select(group =>
                        Row(
                            "Together",
                            group.Failure is null ? "" : "failed",
                            group.Runs.Sum(run => run.Drives.Count),
                            group.Total,
                            null,
                            CpuOf(group)
                        )
                    )
                )
        );
        runs.FindAll(run => run.Failure is not null).ForEach(run => Terminal.Line($"{run.Name}: {run.Failure}"));
        Terminal.Line();
        if (Filings is null || Folder is null)
        {
            Terminal.Line("Nothing was saved. Add --out DIR for a results folder with findings and a report.");
            return;
        }

        var known = Filings.Count(filing => filing is { Added: false, Point: not null });
        Terminal.Line(
            $"Added {Display.Count(Filings.Count(filing => filing.Added), "run")} to {Folder.Root}{(known == 0 ? "" : $", which already had {known} of those named")}."
        );
        FolderReport.PrintPath(Folder);
    }

    private static MachineCpu? CpuOf(RunGroup group) => group.Failure is null ? group.CpuWitness.Source.Cpu : null;

    private static string?[] Row(
        string name,
        string workload,
        int targets,
        Measurement? total,
        LooseFigures? loose,
        MachineCpu? cpu
    ) =>
        [
            name,
            workload,
            targets == 0 ? null : $"{targets}",
            Display.Number(total?.Iops),
            Display.Brief(total?.MibPerSecond),
            Display.Brief(total?.MeanLatencyMs),
            Display.Brief(total?.P99LatencyMs ?? loose?.P99LatencyMs),
            Display.Percent(cpu?.Kernel, 1),
            Display.Percent(cpu?.User, 1),
            Display.Brief(total?.Seconds ?? loose?.Seconds),
        ];

    private static JsonObject Figures(
        string? failure,
        Measurement? total,
        LooseFigures? loose,
        MachineCpu? cpu,
        IEnumerable<ImportedDrive> drives
    ) =>
        new()
        {
            ["status"] = failure is null ? "ok" : "failed",
            ["iops"] = total?.Iops,
            ["readIops"] = total?.ReadIops ?? loose?.ReadIops,
            ["writeIops"] = total?.WriteIops ?? loose?.WriteIops,
            ["mibPerSecond"] = total?.MibPerSecond,
            ["meanLatencyMs"] = total?.MeanLatencyMs,
            ["p99LatencyMs"] = total?.P99LatencyMs ?? loose?.P99LatencyMs,
            ["kernelPercent"] = cpu?.Kernel,
            ["userPercent"] = cpu?.User,
            ["seconds"] = total?.Seconds ?? loose?.Seconds,
            ["reason"] = failure,
            ["cpuCount"] = cpu?.Count,
            ["targets"] = new JsonArray([.. drives.Select(drive => (JsonNode?)drive.Path)]),
        };

    private static JsonObject Run(ImportedFile file, ImportedRun run, Filing? filing)
    {
        var (source, workload) = (run.Source, run.Source.Workload);
        var json = Figures(run.Failure, run.Total, run.Loose, source.Cpu, run.Drives);
        json["file"] = file.Path;
        json["index"] = source.Index;
        json["engine"] = source.Engine.Word();
        json["engineVersion"] = run.EngineVersion;
        json["host"] = source.Host;
        json["totalThreads"] = run.TotalThreads;
        json["pattern"] = workload.Pattern?.Word();
        json["blockSize"] = workload.BlockSize;
        json["writePercent"] = workload.WritePercent;
        json["threads"] = workload.Threads;
        json["queueDepth"] = workload.QueueDepth;
        json["point"] = filing?.Point;
        json["added"] = filing?.Added;
        return json;
    }

    private JsonObject Json()
    {
        var filings = Groups
            .SelectMany((group, position) => group.Runs.Select(run => (Run: run, Filing: Filings?[position])))
            .ToDictionary(item => (object)item.Run, item => item.Filing, ReferenceEqualityComparer.Instance);
        return new()
        {
            ["runs"] = new JsonArray([
                .. Files.SelectMany(file => file.Runs.Select(run => Run(file, run, filings[run]))),
            ]),
            ["concurrent"] = new JsonArray([
                .. Concurrent.Select(group =>
                    Figures(group.Failure, group.Total, null, CpuOf(group), group.Runs.SelectMany(run => run.Drives))
                ),
            ]),
            ["folder"] = Folder?.Root,
            ["report"] = Folder?.ExistingReport,
            ["warnings"] = new JsonArray([.. Warnings.Select(warning => (JsonNode?)warning)]),
        };
    }
}
