using System.Reflection;

namespace NumaIo.Tests.Rigs;

/// <summary>Self-contained builds, each published once per test run, when first asked for.</summary>
internal static class Published
{
    private static readonly Lazy<string> _linux = new(() => Publish("src/NumaIo.Cli", "linux-x64"));
    private static readonly Lazy<string> _windows = new(() => Publish("src/NumaIo.Cli", "win-x64"));
    private static readonly Lazy<string> _windowsStandIn = new(() => Publish("tests/NumaIo.StandIn", "win-x64"));

    public static string LinuxNumaIo => Programs.Published ?? Path.Combine(_linux.Value, "numaio");

    public static string WindowsNumaIo => Path.Combine(_windows.Value, "numaio.exe");

    public static string WindowsStandIn => Path.Combine(_windowsStandIn.Value, "NumaIo.StandIn.exe");

    private static string Publish(string project, string runtime)
    {
        var folder = Repository.At("artifacts", "rigs", "publish", $"{Path.GetFileName(project)}-{runtime}");

        // The tests' own configuration, whose libraries are built already. A reused MSBuild node would hold our pipes open.
        var configuration = typeof(Published)
            .Assembly.GetCustomAttribute<AssemblyConfigurationAttribute>()!
            .Configuration;
        lock (Rig.Building)
        {
            Programs
                .Run(
                    "dotnet",
                    [
                        "publish",
                        project,
                        "-c",
                        configuration,
                        "-r",
                        runtime,
                        "--self-contained",
                        "-o",
                        folder,
                        "-v",
                        "q",
                        "-nodeReuse:false",
                        "-p:BuildProjectReferences=false",
                        "-p:RunAnalyzers=false",
                    ],
                    folder: Repository.Root,
                    timeoutSeconds: 900
                )
                .Expect(0);
        }

        return folder;
    }
}
