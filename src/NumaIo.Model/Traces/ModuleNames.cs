namespace NumaIo.Model.Traces;

/// <summary>The modules of a profile that are not drivers.</summary>
public static class ModuleNames
{
    public const string User = "user";
    public const string Unknown = "unknown";

    /// <summary>Linux's built-in code that belongs to no listed subsystem.</summary>
    public const string Kernel = "kernel";

    /// <summary>The kernel's core and its locks work for whoever called them.</summary>
    public static bool IsDriver(string module) =>
        module is not (User or Unknown or Kernel or "locks" or "ntoskrnl.exe" or "ntkrnlmp.exe" or "hal.dll");
}
