using NumaIo.Model;
using NumaIo.Platform.Startup;

namespace NumaIo.Runner.Applications;

/// <summary>New folders for the copies of one run, so that none can read another's files or an earlier run's. Disposing removes them.</summary>
/// <param name="parent">Null for the system's temporary folder.</param>
internal sealed class WorkingFolders(string? parent) : IDisposable
{
    private const string Prefix = "numaio-application-";

    private readonly List<string> _made = [];

    public string Add(IEnumerable<string> inputs)
    {
        try
        {
            var folder = PathAccess.CreatePrivateFolder(parent ?? Path.GetTempPath(), Prefix).FullName;
            _made.Add(folder);
            foreach (var input in inputs)
            {
                var copy = new FileInfo(input).CopyTo(Path.Combine(folder, Path.GetFileName(input)));

                // Windows would not delete it otherwise.
                copy.IsReadOnly = false;
            }

            return folder;
        }
        catch (Exception failure) when (failure is IOException or UnauthorizedAccessException)
        {
            throw new NumaIoException(
                "folder-unwritable",
                $"Cannot prepare its working folder: {failure.Message}",
                ExitCode.Failed,
                failure
            );
        }
    }

    public void Dispose()
    {
        foreach (var folder in _made)
        {
            try
            {
                Directory.Delete(folder, recursive: true);
            }
            catch (Exception failure) when (failure is IOException or UnauthorizedAccessException)
            {
                // A leftover file must not cost the score.
            }
        }
    }
}
