namespace NumaIo.Platform;

public static class SearchPath
{
    /// <summary>The full path of a program on the PATH; null when it is not there or the name has a folder. The current folder is never searched.</summary>
    public static string? Find(string name)
    {
        if (Path.GetFileName(name) != name)
        {
            return null;
        }

        string[] names = OperatingSystem.IsWindows() ? [name + ".exe", name] : [name];
        return (Environment.GetEnvironmentVariable("PATH") ?? "").Split(Path.PathSeparator)
            .Select(folder => folder.Trim('"'))
            .Where(Path.IsPathFullyQualified)
            .SelectMany(folder => names.Select(file => Path.Combine(folder, file)))
            .FirstOrDefault(File.Exists);
    }
}
