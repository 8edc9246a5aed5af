using System.Text.Json;
using System.Text.Json.Nodes;
using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Memory;
using NumaIo.Model.Text;
using Spectre.Console;

namespace NumaIo.Cli.Output;

/// <summary>Memory figures, for <c>memory</c> and for <c>results</c>.</summary>
internal static class MemoryOutput
{
    public static object? Json(CampaignAnalysis analysis) => !analysis.Record.Campaign.Memory ? null : Scores.MemoryResults(analysis.Record).Select(measured =>
    {
        var json = Json(measured.Result);
        json["numaProfile"] = measured.NumaProfile;
        return json;
    });

    public static JsonNode Json(MemoryResult result) => JsonSerializer.SerializeToNode(
        new
        {
            result.Instructions,
            Bandwidth = result.Bandwidth.Select(figure => new
            {
                figure.Scope,
                figure.Layout,
                figure.Threads,
                figure.Operation,
                GbPerSecond = figure.GbPerSecond.Average(),
                figure.Cpus,
                figure.ArrayBytes,
                figure.MeasuresCache,
                figure.Pages,
            }),
            LocalLatencyNs = result.LocalLatencyNs.Cast<double?>().Average(),
            Matrix = result.Matrix.Select(pair => new { pair.CpuNode, pair.MemoryNode, pair.Threads, pair.GbPerSecond, pair.LatencyNs, pair.MeasuresCache, pair.Pages }),
            Skipped = result.Skipped.Select(skipped => new { skipped.What, skipped.Reason }),
            result.Warnings,
        },
        JsonFormat.Options)!;

    public static void Print(CampaignAnalysis analysis)
    {
        foreach (var (profile, result) in Scores.MemoryResults(analysis.Record))
        {
            Terminal.Line();
            Print(result, profile);
        }
    }

    public static void Print(MemoryResult result, string? numaProfile)
    {
        Terminal.Heading($"Memory{(numaProfile is null ? "" : $" under {numaProfile}")}: STREAM-style bandwidth in GB/s ({result.Instructions})");
        var operations = result.Bandwidth.Select(figure => figure.Operation).Distinct().ToList();
        if (operations.Count > 0)
        {
            Terminal.Table(
                ["Scope", ">Threads", .. operations.Select(operation => $">{operation}"), ">Array", "Pages"],
                BandwidthRow.Of(result).Select(row => (string[])
                [
                    MemoryText.Of(row.First.Scope, row.First.Layout),
                    $"{row.First.Threads}",
                    .. operations.Select(operation => Display.Number(row.GbPerSecond(operation), 1)),
                    MemoryText.Mebibytes(row.First.ArrayBytes) + (row.First.MeasuresCache == true ? " (cache)" : ""),
                    row.First.Pages.Word(),
                ]));
        }

        PrintMatrix(result, "Triad, GB/s", pair => pair.GbPerSecond);
        PrintMatrix(result, "Latency, ns", pair => pair.LatencyNs);
        foreach (var skipped in result.Skipped)
        {
            Terminal.Line($"Skipped {skipped.What}. {skipped.Reason}");
        }

        foreach (var warning in result.Warnings)
        {
            Terminal.Coloured("warning:", Color.Yellow, warning);
        }
    }

    private static void PrintMatrix(MemoryResult result, string title, Func<NodePair, double?> figure)
    {
        if (result.Matrix.Count > 0)
        {
            Terminal.Line();
            Terminal.Line($"{title}, from the CPUs of each node (rows) to the memory of each node (columns)");
            Terminal.Table(
                ["Node", .. result.Matrix.Select(pair => $">{pair.MemoryNode}").Distinct()],
                result.Matrix.GroupBy(pair => pair.CpuNode).Select(row => row.Select(pair => Display.Brief(figure(pair))).Prepend($"{row.Key}")));
        }
    }
}
