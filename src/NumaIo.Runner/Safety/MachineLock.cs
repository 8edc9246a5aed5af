using NumaIo.Model;
using NumaIo.Platform;
using NumaIo.Platform.Hosting;
using NumaIo.Store;

namespace NumaIo.Runner.Safety;

/// <summary>CPU time is machine-wide, so a machine runs one measurement at a time, whoever starts it.</summary>
public static class MachineLock
{
    private static string LockPath => Path.Combine(StateFolders.Shared, "numaio-measuring.lock");

    private static string HolderPath => Path.Combine(StateFolders.Shared, "numaio-measuring.txt");

    /// <param name="activity">What a second NumaIo is told that this one is doing.</param>
    public static IDisposable Take(string activity)
    {
        IDisposable? held;
        try
        {
            Directory.CreateDirectory(StateFolders.Shared);
            held = FileLock.TryTake(LockPath);
        }
        catch (Exception failure) when (failure is IOException or UnauthorizedAccessException)
        {
            throw Failed(failure.Message, failure);
        }

        if (held is null)
        {
            throw Busy();
        }

        Announce($"process {Environment.ProcessId} of {Environment.UserName} is {activity}", LockPath);
        return held;
    }

    /// <summary>Refuses as <see cref="Take"/> would, and writes nothing.</summary>
    public static void ThrowIfUnavailable()
    {
        if (FileLock.IsHeld(LockPath))
        {
            throw Busy();
        }

        if (!File.Exists(LockPath) && FolderRights.WhyUnwritable(StateFolders.Shared) is { } reason)
        {
            throw Failed(reason);
        }
    }

    private static NumaIoException Failed(string reason, Exception? cause = null) =>
        new(
            "lock-failed",
            $"Cannot take the machine's lock {LockPath}: {reason} Set NUMAIO_STATE_DIR to a folder that you can write to.",
            cause: cause
        );

    private static NumaIoException Busy() =>
        new(
            "machine-busy",
            $"This machine is already measuring: {Holder()}. Two measurements would spoil each other, so wait for that one or stop it."
        );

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
