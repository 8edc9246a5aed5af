using System.Text.Json.Nodes;
using NumaIo.Analysis.Figures;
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
        var shared = Traits.SharedBy(runs.Where(run => run.Failure is null).Select(run => run.Source.Workload.Traits));
        Terminal.Table(
            ["File", "Workload", ">Targets", ">IOPS", ">MiB/s", ">Mean ms", ">p99 ms", ">Kernel", ">User", ">Seconds"],
            runs.Select(run =>
                    Row(
                        run.Name,
                        run.Failure is null ? run.Source.Workload.Sharing(shared).Describe() : "failed",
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

    private static object Figures(
        string? failure,
        Measurement? total,
        LooseFigures? loose,
        MachineCpu? cpu,
        IEnumerable<ImportedDrive> drives
    ) =>
        new
        {
            Status = failure is null ? "ok" : "failed",
            total?.Iops,
            ReadIops = total?.ReadIops ?? loose?.ReadIops,
            WriteIops = total?.WriteIops ?? loose?.WriteIops,
            total?.MibPerSecond,
            total?.MeanLatencyMs,
            P99LatencyMs = total?.P99LatencyMs ?? loose?.P99LatencyMs,
            KernelPercent = cpu?.Kernel,
            UserPercent = cpu?.User,
            Seconds = total?.Seconds ?? loose?.Seconds,
            Reason = failure,
            CpuCount = cpu?.Count,
            Targets = drives.Select(drive => drive.Path),
            LatencyMs = LatencyFields.Json(total?.LatencyMs),
            LatencyBasis = total?.LatencyMs?.Basis,
        };

    private static JsonObject Run(ImportedFile file, ImportedRun run, Filing? filing) =>
        PointJson.Merge(
            Figures(run.Failure, run.Total, run.Loose, run.Source.Cpu, run.Drives),
            new
            {
                File = file.Path,
                run.Source.Index,
                run.Source.Engine,
                run.EngineVersion,
                run.Source.Host,
                run.TotalThreads,
            },
            PointJson.Of(run.Source.Workload),
            new
            {
                filing?.Point,
                filing?.Added,
                run.Source.Workload.Traits.Options,
            }
        );

    private object Json()
    {
        var filings = Groups
            .SelectMany((group, position) => group.Runs.Select(run => (Run: run, Filing: Filings?[position])))
            .ToDictionary(item => (object)item.Run, item => item.Filing, ReferenceEqualityComparer.Instance);
        return new
        {
            Runs = Files.SelectMany(file => file.Runs.Select(run => Run(file, run, filings[run]))),
            Concurrent = Concurrent.Select(group =>
                Figures(group.Failure, group.Total, null, CpuOf(group), group.Runs.SelectMany(run => run.Drives))
            ),
            Folder = Folder?.Root,
            Report = Folder?.ExistingReport,
            Warnings,
        };
    }
}
