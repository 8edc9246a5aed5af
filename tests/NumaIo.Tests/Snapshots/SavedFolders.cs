namespace NumaIo.Tests.Snapshots;

/// <summary>The results folders under Fixtures/format-1, named by their paths from there.</summary>
internal static class SavedFolders
{
    public static string At(string name) => Repository.Fixture(["format-1", .. name.Split('/')]);

    public static TheoryData<string> In(string group = "") =>
        new(
            Directory
                .GetDirectories(At(group))
                .Where(folder => File.Exists(Path.Combine(folder, "numaio.json")))
                .Select(folder => Path.GetFileName(folder))
                .Order()
        );
}
