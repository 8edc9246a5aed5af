using System.Text;
using NumaIo.Analysis;
using NumaIo.Analysis.Comparing;
using NumaIo.Analysis.Figures;
using NumaIo.Model;
using NumaIo.Model.Points;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Model.Traces;

namespace NumaIo.Cli.Output;

/// <summary>Kernel time by module, for <c>results</c> and <c>compare</c>. Scripts rely on the JSON names.</summary>
internal static class KernelTimeOutput
{
    private const int MostShown = 5;

    public static object? Json(KernelTime? time) =>
        time?.Modules.Select(module => new
        {
            module.Module,
            module.MicrosecondsPerIo,
            module.Samples,
            Functions = (module.Functions ?? [])
                .Take(MostShown)
                .Select(function => new { Function = function.Name, function.MicrosecondsPerIo }),
        });

    public static object? Json(PointChange point) =>
        point.KernelTime?.Select(change => new
        {
            change.Module,
            Base = change.Before.MicrosecondsPerIo,
            New = change.After.MicrosecondsPerIo,
            change.Change,
            change.Margin,
            change.BeyondSamplingError,
        });

    public static void Print(CampaignAnalysis analysis)
    {
        foreach (
            var line in analysis
                .Points.Where(point => point.KernelTime is not null)
                .GroupBy(point => point.Point.Series())
        )
        {
            var modules = KernelTime.Largest(line.Select(point => point.KernelTime!), MostShown);
            string?[] Row(PointSummary point, KernelTime time) =>
                [
                    point.Point.NameInSeries(),
                    Display.Brief(time.Total),
                    .. time.Split(modules).Select(part => Display.Brief(part)),
                ];

            Terminal.Line();
            Terminal.Line($"Kernel microseconds per I/O in traced runs: {line.Key}");
            Terminal.Table(
                ["Point", ">All", .. modules.Select(module => ">" + module), ">Others"],
                line.Select(point => Row(point, point.KernelTime!))
            );
        }
    }

    public static void Print(Comparison comparison)
    {
        var traced = comparison.Points.Where(point => point.KernelTime is not null).ToList();
        if (traced.Count == 0)
        {
            return;
        }

        var rows = traced
            .SelectMany(point =>
                point
                    .KernelTime!.Where(change => change.BeyondSamplingError)
                    .OrderByDescending(change => Math.Abs(change.Change))
                    .Take(MostShown)
                    .Select(change => Row(point, change))
            )
            .ToList();
        Terminal.Line();
        if (rows.Count == 0)
        {
            Terminal.Line("In the traced runs, no module's kernel time per I/O moved by more than sampling error.");
            return;
        }

        Terminal.Line(
            "Kernel microseconds per I/O that moved by more than sampling error, from one traced run on each side"
        );
        Terminal.Table(["Point", "Module", ">Base", ">New", ">Change"], rows);
        Terminal.Line(
            "The margins leave out run-to-run noise and other programs, so two runs of one set-up can differ by more."
        );
    }

    /// <summary>Each traced point's stacks, under its id.</summary>
    public static byte[] Folded(CampaignRecord record)
    {
        var traced = record
            .RunsFor(RunPurpose.Trace)
            .Where(run => run.Trace is not null)
            .GroupBy(run => run.Point.Id)
            .ToList();
        if (traced.Count == 0)
        {
            throw new NumaIoException(
                "not-traced",
                "The folder has no traced run, so --folded has nothing to write. Add them with: numaio run --out DIR --trace"
            );
        }

        var lines = traced.SelectMany(runs => FoldedText.Lines(runs.Last().Trace!, runs.Key));
        return Encoding.UTF8.GetBytes(string.Concat(lines.Select(line => line + "\n")));
    }

    private static string?[] Row(PointChange point, ModuleChange change) =>
        [
            point.New.Point.Id,
            change.Module,
            Display.Brief(change.Before.MicrosecondsPerIo),
            Display.Brief(change.After.MicrosecondsPerIo),
            $"{(change.Change > 0 ? "+" : "")}{Display.Brief(change.Change)} +-{Display.Brief(change.Margin)}",
        ];
}
