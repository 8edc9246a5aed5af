using System.CommandLine;
using NumaIo.Cli.Inputs;
using NumaIo.Cli.Output;
using NumaIo.Import;
using NumaIo.Model;
using NumaIo.Store;

namespace NumaIo.Cli.Commands;

internal static class ImportCommand
{
    public static Command Create()
    {
        var names = new Argument<string[]>("FILE")
        {
            Description = "DiskSpd XML or text, or fio JSON, text or terse output: files, folders or wildcards",
            Arity = ArgumentArity.OneOrMore,
        };
        var output = CampaignOptions.Text("--out", "DIR", "Add the runs to this results folder, and write its report");
        var concurrent = new Option<bool>("--concurrent")
        {
            Description = "The files ran together, one for each drive, and make one point",
        };
        var profile = CampaignOptions.Text("--numa-profile", "NAME", "The NUMA profile that the runs were made in");
        profile.Aliases.Add("--numa-profiles");
        return new Command(
            "import",
            "Read DiskSpd or fio output that you already have, from one or several files or folders"
        )
        {
            names,
            output,
            concurrent,
            profile,
        }.Does(line =>
        {
            var numaProfile = FolderImport.ProfileName(line.GetValue(profile));
            var folder = line.GetValue(output) is { } path ? PathOptions.Folder(path) : null;
            List<string> warnings = [];
            var files = ImportFiles.Read(line.GetRequiredValue(names), warnings);
            warnings.AddRange(
                files
                    .SelectMany(file => file.Runs)
                    .SelectMany(run => run.Warnings.Select(warning => $"{run.Name}: {warning}"))
            );
            var groups = line.GetValue(concurrent) ? RunGroup.Together(files, warnings) : RunGroup.Apart(files);
            var filings = folder is null ? null : Save(folder, groups, numaProfile, warnings);
            warnings.ForEach(Terminal.Warning);
            new ImportOutput(files, groups, filings, folder, warnings).Print(line.WantsJson());
            return ExitCode.Done;
        });
    }

    private static IReadOnlyList<Filing> Save(
        ResultsFolder folder,
        IReadOnlyList<RunGroup> groups,
        string? numaProfile,
        List<string> warnings
    )
    {
        using var import = FolderImport.Open(folder);
        var filings = import.Add(groups, numaProfile, warnings);
        if (FolderReport.TryWrite(folder, new(() => FolderAnalysis.Of(folder, import.Read()))) is { } warning)
        {
            warnings.Add(warning);
        }

        return filings;
    }
}
