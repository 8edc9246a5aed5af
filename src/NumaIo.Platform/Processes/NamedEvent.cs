namespace NumaIo.Platform.Processes;

/// <summary>A Windows event that other processes open by its name. Once set, it stays set.</summary>
public sealed class NamedEvent(string name) : EventWaitHandle(false, EventResetMode.ManualReset, name)
{
    public static bool Exists(string name)
    {
        using var found = OperatingSystem.IsWindows() && TryOpenExisting(name, out var opened) ? opened : null;
        return found is not null;
    }
}
