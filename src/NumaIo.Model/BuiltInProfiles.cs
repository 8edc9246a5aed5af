namespace NumaIo.Model;

/// <summary>The files of profiles/, embedded in the executable and found by folder and bare name.</summary>
public static class BuiltInProfiles
{
    public const string Campaigns = "campaigns";
    public const string Drives = "drives";
    public const string Machines = "machines";
    public const string Numa = "numa";

    public static IReadOnlyList<string> Names(string folder) =>
        [.. Resources(folder).Select(resource => resource.Name).Order(StringComparer.Ordinal)];

    public static byte[]? Find(string folder, string name)
    {
        var (_, id) = Resources(folder).FirstOrDefault(resource => resource.Name.Equals(name, StringComparison.OrdinalIgnoreCase));
        if (id is null)
        {
            return null;
        }

        using var stream = typeof(BuiltInProfiles).Assembly.GetManifestResourceStream(id)!;
        var bytes = new byte[stream.Length];
        stream.ReadExactly(bytes);
        return bytes;
    }

    // A build on Windows puts backslashes in resource names.
    private static IEnumerable<(string Name, string Id)> Resources(string folder) =>
        from id in typeof(BuiltInProfiles).Assembly.GetManifestResourceNames()
        let parts = id.Split('/', '\\')
        where parts.Length == 3 && parts[1] == folder
        select (parts[2], id);
}
