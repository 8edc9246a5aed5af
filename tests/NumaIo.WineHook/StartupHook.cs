using NumaIo.WineHook;

/// <summary>Makes up for what Wine lacks, in each .NET program whose DOTNET_STARTUP_HOOKS names this assembly.</summary>
internal static class StartupHook
{
    public static void Initialize()
    {
        WineExceptions.Install();
        WineIoCounters.Install();
        WineJobs.Install();
    }
}
