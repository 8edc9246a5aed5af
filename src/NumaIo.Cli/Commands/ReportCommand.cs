using System.CommandLine;
using System.Text;
using NumaIo.Analysis.Fleet;
using NumaIo.Cli.Inputs;
using NumaIo.Cli.Output;
using NumaIo.Model;
using NumaIo.Reports;
using NumaIo.Reports.Fleet;
using NumaIo.Store;

namespace NumaIo.Cli.Commands;

internal static class ReportCommand
{
    private const string FleetFile = "fleet-report.html";

    public static Command Create()
    {
        var directories = new Argument<string[]>("DIR")
        {
            Description = "A results folder. Several, or a folder of them, give one fleet report",
            Arity = ArgumentArity.OneOrMore,
        };
        var output = CampaignOptions.Text("--out", "FILE", $"The file to write [default: DIR/report.html, or {FleetFile} here; with --spec, DIR-SPEC.html here]");
        var charts = CampaignOptions.Text("--charts", "DIR", "Also save every chart there as SVG and PNG");
        return new Command("report", "Write one self-contained HTML report, of one results folder or of several as a fleet") { directories, output, charts, OtherSpecs.Option }.Does(line =>
        {
            var named = line.GetRequiredValue(directories).Select(PathOptions.Folder).ToList();
            var folders = FleetFolders.Expand(named);
            var specs = OtherSpecs.From(line);
            var path = specs?.ReportPath(folders, line.GetValue(output)) ?? line.GetValue(output);
            if (folders is [var only] && named.Count == 1 && only.Root == named[0].Root)
            {
                ReportOne(only, specs, path, line.GetValue(charts), line.WantsJson());
            }
            else
            {
                var fleet = new FleetAnalysis(FleetFolders.Read(folders, specs));
                var report = Save(path ?? FleetFile, FleetReport.Render(fleet));
                FleetOutput.Print(fleet, report, Save(line.GetValue(charts), () => FleetReport.ChartFiles(fleet)), line.WantsJson());
            }

            return ExitCode.Done;
        });
    }

    private static void ReportOne(ResultsFolder folder, OtherSpecs? specs, string? output, string? chartFolder, bool json)
    {
        var analysis = FolderAnalysis.Of(folder, specs);
        var report = Save(output ?? folder.ReportPath, HtmlReport.Render(analysis));
        var charts = Save(chartFolder, () => ChartFiles.Render(analysis));
        if (json)
        {
            Terminal.Json(new { Report = report, Charts = charts });
        }
        else
        {
            Terminal.Line(string.Join(Environment.NewLine, [report, .. charts]));
        }
    }

    private static string Save(string path, string html) => PathOptions.Save(path, Encoding.UTF8.GetBytes(html));

    private static List<string> Save(string? folder, Func<IEnumerable<ChartFile>> charts) =>
        folder is null ? [] : [.. charts().Select(chart => PathOptions.Save(Path.Combine(folder, chart.Name), chart.Bytes))];
}
