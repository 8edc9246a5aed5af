using System.Runtime.CompilerServices;
using NumaIo.Platform.Startup;

namespace NumaIo.Tests.Bios;

internal static class NoRealRestart
{
    /// <summary>Every test, and every program that one starts, has a restart hook. Unless the test names its own, it is one that does not exist.</summary>
    [ModuleInitializer]
    internal static void Ensure() => Environment.SetEnvironmentVariable(Restarter.HookVariable, Path.Combine(AppContext.BaseDirectory, "no-such-restart-hook"));
}
