using NumaIo.Analysis.Fleet;
using NumaIo.Model;
using NumaIo.Platform;
using NumaIo.Store;

namespace NumaIo.Cli.Inputs;

/// <summary>The results folders of a fleet. One that cannot be read does not stop the rest.</summary>
internal static class FleetFolders
{
    /// <summary>A folder of results folders stands for all its subfolders, since no Windows shell expands a wildcard.</summary>
    public static List<ResultsFolder> Expand(IEnumerable<ResultsFolder> named) =>
        [
            .. named
                .SelectMany(folder =>
                    Subfolders(folder) is var inner && inner.Exists(child => child.HasCampaign) ? inner : [folder]
                )
                .DistinctBy(folder => folder.Root, OsConventions.PathComparer),
        ];

    public static List<Server> Read(List<ResultsFolder> folders, OtherSpecs? specs)
    {
        var servers = folders.ConvertAll(folder => Read(folder, specs));
        if (servers.TrueForAll(server => server.Analysis is null))
        {
            NumaIoException.ThrowIfAny(
                "results-not-found",
                "No folder could be read. The fleet",
                servers.ConvertAll(server => server.Problem!)
            );
        }

        return servers;
    }

    private static Server Read(ResultsFolder folder, OtherSpecs? specs)
    {
        try
        {
            return new(folder.Root, FolderAnalysis.Of(folder, specs));
        }
        catch (Exception failure) when (failure is NumaIoException or IOException or UnauthorizedAccessException)
        {
            return new(folder.Root, null, failure.Message);
        }
    }

    private static List<ResultsFolder> Subfolders(ResultsFolder folder) =>
        folder.HasCampaign || !Directory.Exists(folder.Root)
            ? []
            :
            [
                .. Directory
                    .EnumerateDirectories(folder.Root, "*", new EnumerationOptions())
                    .Order(StringComparer.Ordinal)
                    .Select(path => new ResultsFolder(path)),
            ];
}
