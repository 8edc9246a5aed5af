using System.CommandLine;
using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Results;
using NumaIo.Planning.Points;
using NumaIo.Platform;
using NumaIo.Store;

namespace NumaIo.Cli.Inputs;

/// <summary>The specs that <c>--spec</c> sets against a folder in place of its own. Only the copy in memory changes.</summary>
internal sealed class OtherSpecs(IReadOnlyList<DriveSpec> specs, string fileName)
{
    public static Option<string[]> Option { get; } =
        CampaignOptions.List(
            "--spec",
            "FILE,...",
            "Judge by these drive specs in place of the folder's own, which stay as they are"
        );

    /// <summary>Null without the option.</summary>
    public static OtherSpecs? From(ParseResult line)
    {
        if (line.Joined(Option) is not { } names)
        {
            return null;
        }

        List<string> problems = [];
        var specs = SpecFiles.Override(new() { Name = "", Workloads = [] }, names, problems).Validation!.Specs;
        NumaIoException.ThrowIfAny(
            DriveSpecReader.ErrorId,
            Option.Name,
            [.. problems, .. ValidationChecks.Twins(specs)]
        );
        return new(specs, Path.GetFileNameWithoutExtension(names.Split(',')[0].Trim()));
    }

    /// <summary>A folder's own report.html always has the verdicts of its own specs.</summary>
    public string ReportPath(IReadOnlyList<ResultsFolder> folders, string? asked)
    {
        if (asked is null)
        {
            return $"{(folders is [var only] ? Path.GetFileName(only.Root) : "fleet")}-{fileName}.html";
        }

        return folders.Any(folder =>
            OsConventions.PathComparer.Equals(folder.ReportPath, PathOptions.Folder(asked).Root)
        )
            ? throw new NumaIoException(
                "bad-arguments",
                $"{asked} is the folder's own report, and --spec would give it other verdicts than the folder has. Name another file."
            )
            : asked;
    }

    public CampaignRecord Judge(CampaignRecord record)
    {
        var settings = (record.Campaign.Validation ?? new()) with { Named = true, Specs = specs, Rejudged = true };
        return record with
        {
            Manifest = record.Manifest with { Campaign = record.Campaign with { Validation = settings } },
        };
    }
}
