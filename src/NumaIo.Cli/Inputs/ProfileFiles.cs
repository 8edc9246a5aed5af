using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Numa;

namespace NumaIo.Cli.Inputs;

/// <summary>NUMA profiles of the user's own, named by a path.</summary>
internal static class ProfileFiles
{
    public static bool IsPath(string text) => text.AsSpan().IndexOfAny(@"./\") >= 0;

    public static NumaProfile Read(string path) => NumaProfileReader.Read(InputFiles.Read(path), path);

    /// <summary>Replaces each path by its profile's name, and keeps the profile in the campaign.</summary>
    public static Campaign Resolve(Campaign campaign, string folder, List<string> problems)
    {
        List<NumaProfile> own = [];
        List<string> names = [];
        foreach (var entry in campaign.NumaProfiles)
        {
            try
            {
                var profile = campaign.OwnNumaProfiles.FirstOrDefault(kept => kept.Name == entry) ?? (IsPath(entry) ? Read(Path.Combine(folder, entry)) : null);
                own.AddRange(profile is null ? [] : [profile]);
                names.Add(profile?.Name ?? entry);
            }
            catch (NumaIoException failure)
            {
                problems.Add(failure.Message);
            }
        }

        problems.AddRange(names.GroupBy(name => name).Where(same => same.Count() > 1).Select(same => $"Two NUMA profiles are named \"{same.Key}\". Rename one, or leave it out."));
        return campaign with { NumaProfiles = [.. names.Distinct()], OwnNumaProfiles = own };
    }
}
