using System.IO.Compression;
using NumaIo.Model;

namespace NumaIo.Tests.Rigs;

/// <summary>The files of scripts/release.ps1, built once when first asked for, and only before a release.</summary>
internal static class Release
{
    private static readonly Lazy<string> _folder = new(Build);

    public static string Folder
    {
        get
        {
            Rig.SkipUnlessAll();
            return _folder.Value;
        }
    }

    public static string Tool => Path.Combine(Folder, $"NumaIo.Tool.{Product.Version}.nupkg");

    public static string Module => Path.Combine(Folder, $"NumaIo.{Product.Version}.nupkg");

    public static string Zip(string runtime) => Path.Combine(Folder, $"numaio-{Product.Version}-{runtime}.zip");

    public static IEnumerable<string> Packages => [Zip("win-x64"), Zip("linux-x64"), Tool, Module];

    /// <summary>Windows PowerShell on Windows, as on a server that has nothing installed.</summary>
    public static Finished PowerShell(
        IEnumerable<string> arguments,
        Dictionary<string, string?>? environment = null,
        string? folder = null
    )
    {
        var shell = Programs.Find(OperatingSystem.IsWindows() ? "powershell" : "pwsh");
        Skip.If(shell is null, "PowerShell is not on PATH. scripts/test.sh installs it.");

        // PowerShell 7's module path, if inherited, breaks Windows PowerShell.
        Dictionary<string, string?> variables = new(environment ?? [])
        {
            ["PSModulePath"] = null,
            ["POWERSHELL_TELEMETRY_OPTOUT"] = "1",
        };
        return Programs.Run(
            shell,
            ["-NoProfile", "-NonInteractive", "-ExecutionPolicy", "Bypass", .. arguments],
            variables,
            folder,
            timeoutSeconds: 900
        );
    }

    /// <summary>Unpacks a zip as its users would, and returns the folder of the kit.</summary>
    public static string Unpack(string runtime, string destination)
    {
        if (Programs.Find("unzip") is { } unzip && !OperatingSystem.IsWindows())
        {
            Programs.Run(unzip, ["-q", Zip(runtime), "-d", destination]).Expect(0);
        }
        else
        {
            ZipFile.ExtractToDirectory(Zip(runtime), destination);
        }

        return Path.Combine(destination, "NumaIo");
    }

    private static string Build()
    {
        var folder = Repository.At("artifacts", "rigs", "release");
        if (Directory.Exists(folder))
        {
            Directory.Delete(folder, recursive: true);
        }

        lock (Rig.Building)
        {
            PowerShell(["-File", Repository.At("scripts", "release.ps1"), "-OutputPath", folder]).Expect(0);
        }

        return folder;
    }
}
