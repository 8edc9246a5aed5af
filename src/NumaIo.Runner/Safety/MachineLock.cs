using NumaIo.Model;
using NumaIo.Platform;
using NumaIo.Store;

namespace NumaIo.Runner.Safety;

/// <summary>CPU time is machine-wide, so a machine runs one measurement at a time, whoever starts it.</summary>
public static class MachineLock
{
    private static string HolderPath => Path.Combine(StateFolders.Shared, "numaio-measuring.txt");

    /// <param name="activity">What a second NumaIo is told that this one is doing.</param>
    public static IDisposable Take(string activity)
    {
        var path = Path.Combine(StateFolders.Shared, "numaio-measuring.lock");
        IDisposable? held;
        try
        {
            Directory.CreateDirectory(StateFolders.Shared);
            held = FileLock.TryTake(path);
        }
        catch (Exception failure) when (failure is IOException or UnauthorizedAccessException)
        {
            throw new NumaIoException(
                "lock-failed",
                $"Cannot take the machine's lock {path}: {failure.Message} Set NUMAIO_STATE_DIR to a folder that you can write to.",
                cause: failure
            );
        }

        if (held is null)
        {
            throw new NumaIoException(
                "machine-busy",
                $"This machine is already measuring: {Holder()}. Two measurements would spoil each other, so wait for that one or stop it."
            );
        }

        Announce($"process {Environment.ProcessId} of {Environment.UserName} is {activity}", path);
        return held;
    }

    private static void Announce(string holder, string lockPath)
    {
        try
        {
            // Truncated, not created, where it exists: Linux forbids creating over another user's file in /tmp.
            using (
                var file = new StreamWriter(
                    new FileStream(
                        HolderPath,
                        File.Exists(HolderPath) ? FileMode.Truncate : FileMode.CreateNew,
                        FileAccess.Write,
                        FileShare.ReadWrite
                    )
                )
            )
            {
                file.Write(holder);
            }

            StateFolders.OpenToAllUsers(HolderPath);
            StateFolders.OpenToAllUsers(lockPath);
        }
        catch (Exception failure) when (failure is IOException or UnauthorizedAccessException)
        {
            // The lock holds without the name.
        }
    }

    private static string Holder()
    {
        try
        {
            return File.ReadAllText(HolderPath);
        }
        catch (Exception failure) when (failure is IOException or UnauthorizedAccessException)
        {
            return "another NumaIo holds the lock";
        }
    }
}
