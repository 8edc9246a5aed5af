using NumaIo.Model.Campaigns;

namespace NumaIo.Cli.Inputs;

internal static class ApplicationPaths
{
    /// <summary>Makes inputs, and programs that are named with a folder, relative to the campaign file. A bare name is left for the PATH.</summary>
    public static Campaign Resolve(Campaign campaign, string folder) => campaign with
    {
        Applications =
        [
            .. campaign.Applications.Select(application => application with
            {
                Command = [.. application.Command.Select((word, position) => position == 0 && Path.GetFileName(word) != word ? Path.GetFullPath(word, folder) : word)],
                Inputs = [.. application.Inputs.Select(input => Path.GetFullPath(input, folder))],
            }),
        ],
    };
}
