namespace NumaIo.Engines.Fio;

/// <summary>The temporary folder of one fio run. It holds a lock that ends with NumaIo, so a later run can tell and remove what a kill left.</summary>
internal sealed class FioFolder : IDisposable
{
    private const string Prefix = "numaio-fio-";
    private const string LockFile = "in-use";

    // For a folder that has no lock: longer than any run with its warm-up.
    private static readonly TimeSpan LongestUse = TimeSpan.FromDays(15);

    private readonly FileStream held;

    public FioFolder()
    {
        RemoveAbandoned(new(Path.GetTempPath()));
        Root = Directory.CreateTempSubdirectory(Prefix).FullName;

        // It gets its name once it is locked, so nobody finds it free.
        var unnamed = Path.Combine(Root, "new");
        held = new(unnamed, FileMode.CreateNew, FileAccess.Write, FileShare.None);
        File.Move(unnamed, Path.Combine(Root, LockFile), overwrite: true);
    }

    public string Root { get; }

    public void Dispose()
    {
        held.Dispose();
        Try(() => Directory.Delete(Root, recursive: true));
    }

    private static void RemoveAbandoned(DirectoryInfo temp) =>
        Try(() =>
        {
            foreach (
                var folder in temp.EnumerateDirectories(Prefix + "??????").Where(found => found.LinkTarget is null)
            )
            {
                Try(() => RemoveIfAbandoned(folder));
            }
        });

    private static void RemoveIfAbandoned(DirectoryInfo folder)
    {
        var mark = Path.Combine(folder.FullName, LockFile);
        if (File.Exists(mark))
        {
            // Throws while its run goes on.
            new FileStream(mark, FileMode.Open, FileAccess.ReadWrite, FileShare.None).Dispose();
        }
        else if (DateTime.UtcNow - folder.LastWriteTimeUtc < LongestUse)
        {
            return;
        }

        folder.Delete(recursive: true);
    }

    private static void Try(Action remove)
    {
        try
        {
            remove();
        }
        catch (Exception error) when (error is IOException or UnauthorizedAccessException)
        {
            // A few stray logs in the temporary folder are no reason to lose a measurement.
        }
    }
}
