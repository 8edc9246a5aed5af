using NumaIo.Model;
using NumaIo.Model.Campaigns;

namespace NumaIo.Cli.Inputs;

/// <summary>Reads the drive specs that a campaign or <c>--spec</c> names into the campaign.</summary>
internal static class SpecFiles
{
    /// <param name="folder">The campaign's, where relative paths start.</param>
    public static Campaign Resolve(Campaign campaign, string folder, ICollection<string> problems) => campaign.Validation is { } settings
        ? campaign with { Validation = settings with { SpecNames = [], Specs = [.. settings.Specs, .. settings.SpecNames.SelectMany(name => Read(name, folder, problems))] } }
        : campaign;

    /// <summary>Replaces the campaign's specs, and asks for verdicts if it did not.</summary>
    /// <param name="names">With commas between them; null changes nothing.</param>
    public static Campaign Override(Campaign campaign, string? names, ICollection<string> problems) => names is null ? campaign : Resolve(
        campaign with { Validation = (campaign.Validation ?? new()) with { Named = true, Specs = [], SpecNames = names.Split(',', StringSplitOptions.TrimEntries) } },
        "",
        problems);

    private static DriveSpec[] Read(string name, string folder, ICollection<string> problems)
    {
        try
        {
            var path = Path.Combine(folder, name);
            var bytes = File.Exists(path) ? InputFiles.Read(path) : BuiltInProfiles.Find(BuiltInProfiles.Drives, name);
            if (bytes is not null)
            {
                return [DriveSpecReader.Read(bytes, name, problems)];
            }

            problems.Add($"The drive spec '{name}' is not built in, and there is no file '{path}'. Built in: {string.Join(", ", BuiltInProfiles.Names(BuiltInProfiles.Drives))}.");
        }
        catch (NumaIoException failure)
        {
            problems.Add(failure.Message);
        }

        return [];
    }
}
