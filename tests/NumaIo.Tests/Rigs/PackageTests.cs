using System.Text.Json.Nodes;
using NumaIo.Model;

namespace NumaIo.Tests.Rigs;

/// <summary>Each way to install NumaIo runs <c>quick</c> to a report, outside the checkout. Nothing is installed for the user.</summary>
[Collection(Rig.Name)]
[Trait("Category", Rig.Name)]
public sealed class PackageTests(Wine wine) : IDisposable
{
    private const string RunFromModule = """
        Invoke-NumaIoCampaign quick -OutputPath results -Repeats 1 -Duration 1s | Export-NumaIoReport | Out-Null
        (Get-Module NumaIo).ModuleBase
        """;

    private static readonly string[] _shortened = ["--repeats", "1", "--duration", "1s"];
    private static readonly string[] _quick = ["run", "quick", "--out", "results", .. _shortened];
    private static readonly string _exe = OperatingSystem.IsWindows() ? ".exe" : "";
    private static readonly string? _diskSpd = Environment.GetEnvironmentVariable("NUMAIO_DISKSPD")
        is { Length: > 0 } path
        ? path
        : null;

    // /tmp may be in RAM, which NumaIo refuses to measure.
    private readonly string _outside = Directory
        .CreateDirectory(
            Path.Combine(
                OperatingSystem.IsWindows() ? Path.GetTempPath() : "/var/tmp",
                $"numaio test {Guid.NewGuid():N}"[..20]
            )
        )
        .FullName;

    [SkippableFact]
    public void The_unpacked_zip_runs_quick_and_its_module_imports_by_path()
    {
        SkipWithoutEngine();
        var kit = Release.Unpack(OperatingSystem.IsWindows() ? "win-x64" : "linux-x64", At("kit"));
        Dictionary<string, string?> withoutDotNet = new() { ["DOTNET_ROOT"] = At("none"), ["NUMAIO_EXE"] = null };

        Programs.Run(Path.Combine(kit, "numaio" + _exe), _quick, withoutDotNet, _outside).Expect(0);

        AssertReport(At("results"));
        Assert.Equal(Product.Version, Programs.Run(Path.Combine(kit, "numaio" + _exe), ["--version"]).Stdout.Trim());
        var state = Release.PowerShell(
            ["-Command", "Import-Module ./kit/NumaIo; (Get-NumaIoResult results).State"],
            new() { ["NUMAIO_EXE"] = null },
            _outside
        );
        Assert.Equal("complete", state.Expect(0).Stdout.Trim(), ignoreCase: true);
    }

    [SkippableFact]
    public void The_Windows_zip_finds_the_DiskSpd_dropped_into_it_and_runs_quick()
    {
        Rig.SkipUnlessAll();
        string Kit()
        {
            var kit = Release.Unpack("win-x64", At("kit"));
            var bin = Path.GetDirectoryName(
                Directory.GetFiles(kit, "*PUT-DISKSPD-HERE*", SearchOption.AllDirectories).Single()
            )!;
            File.Copy(_diskSpd ?? Published.WindowsStandIn, Path.Combine(bin, "diskspd.exe"));
            foreach (
                var part in _diskSpd is null
                    ? Directory.GetFiles(Path.GetDirectoryName(Published.WindowsStandIn)!, "NumaIo.StandIn.*")
                    : []
            )
            {
                File.Copy(part, Path.Combine(bin, Path.GetFileName(part)));
            }

            return Path.Combine(kit, "numaio.exe");
        }

        using var numaio = wine.Start(Kit, _outside, _quick, new() { ["NUMAIO_DISKSPD"] = null });

        Programs.Finish(numaio).Expect(0);
        AssertReport(At("results"));
    }

    [SkippableFact]
    public void The_installed_dotnet_tool_runs_quick()
    {
        SkipWithoutEngine();
        File.WriteAllText(
            At("nuget.config"),
            $"""<configuration><packageSources><clear /><add key="release" value="{Release.Folder}" /></packageSources></configuration>"""
        );
        Programs
            .Run(
                "dotnet",
                ["tool", "install", "NumaIo.Tool", "--tool-path", At("tools"), "--configfile", At("nuget.config")],
                new() { ["NUGET_PACKAGES"] = At("packages") },
                _outside
            )
            .Expect(0);

        Programs.Run(At("tools", "numaio" + _exe), _quick, folder: _outside).Expect(0);

        AssertReport(At("results"));
    }

    [SkippableTheory]
    [InlineData(
        """
            Register-PSResourceRepository Lab -Uri $env:REPOSITORY -Trusted
            Install-PSResource NumaIo -Repository Lab -Scope CurrentUser -Quiet
            """
    )]
    [InlineData(
        """
            # With no list of repositories, PowerShellGet would go online for the gallery.
            [ordered]@{} | Export-Clixml (New-Item "$env:XDG_CACHE_HOME/powershell/PowerShellGet/PSRepositories.xml" -Force)
            Register-PSRepository Lab -SourceLocation $env:REPOSITORY -InstallationPolicy Trusted
            Install-Module NumaIo -Repository Lab -Scope CurrentUser
            """
    )]
    public void The_module_installed_from_a_local_repository_runs_quick(string install)
    {
        Skip.If(
            OperatingSystem.IsWindows(),
            "On Windows a repository cannot be registered without changing the user's own list."
        );
        SkipWithoutEngine();
        File.WriteAllText(At("install.ps1"), $"$ErrorActionPreference = 'Stop'\n{install}\n{RunFromModule}");
        Dictionary<string, string?> user = new()
        {
            ["REPOSITORY"] = Release.Folder,
            ["HOME"] = Directory.CreateDirectory(At("home")).FullName,
            ["XDG_DATA_HOME"] = Directory.CreateDirectory(At("home", ".local", "share")).FullName,
            ["XDG_CACHE_HOME"] = At("home", "cache"),
            ["XDG_CONFIG_HOME"] = At("home", "config"),
            ["NUMAIO_EXE"] = null,
        };

        var finished = Release.PowerShell(["-File", At("install.ps1")], user, _outside).Expect(0);

        Assert.Contains(
            At("home", ".local", "share", "powershell", "Modules", "NumaIo", Product.Version),
            finished.Stdout
        );
        AssertReport(At("results"));
    }

    [SkippableFact]
    public void A_fresh_clone_builds_and_runs_quick()
    {
        Rig.SkipUnlessAll();
        SkipWithoutEngine();
        Skip.IfNot(
            Path.Exists(Repository.At(".git")) && Programs.Find("git") is not null,
            "This copy of the source is not a Git checkout, or Git is missing."
        );
        Programs
            .Run("git", ["clone", "-q", "--depth", "1", new Uri(Repository.Root).AbsoluteUri, At("clone")])
            .Expect(0);

        // Packages that this machine has already are read where they are, and any other goes to the test's own folder.
        var assets = JsonNode.Parse(
            File.ReadAllText(Repository.At("src", "NumaIo.Cli", "obj", "project.assets.json"))
        )!;
        Dictionary<string, string?> nuget = new()
        {
            ["NUGET_PACKAGES"] = At("packages"),
            ["NUGET_FALLBACK_PACKAGES"] = string.Join(
                ';',
                assets["packageFolders"]!.AsObject().Select(folder => folder.Key)
            ),
        };
        var finished = OperatingSystem.IsWindows()
            ? Release.PowerShell(["-File", At("clone", "scripts", "quick.ps1"), .. _shortened], nuget, _outside)
            : Programs.Run(At("clone", "scripts", "quick.sh"), _shortened, nuget, _outside, timeoutSeconds: 900);

        var report = finished.Expect(0).Stdout.Trim().Split('\n')[^1];
        Assert.StartsWith(At("clone"), report);
        AssertReport(Path.GetDirectoryName(report)!);
    }

    public void Dispose()
    {
        // Git's objects are read-only, which stops a delete on Windows.
        foreach (
            var file in new DirectoryInfo(_outside)
                .EnumerateFiles("*", SearchOption.AllDirectories)
                .Where(file => OperatingSystem.IsWindows() && file.IsReadOnly)
        )
        {
            file.IsReadOnly = false;
        }

        Directory.Delete(_outside, recursive: true);
    }

    private static void SkipWithoutEngine() =>
        Skip.If(
            (OperatingSystem.IsWindows() ? _diskSpd : Programs.Find("fio")) is null,
            "It needs the real engine: fio on PATH, or NUMAIO_DISKSPD on Windows."
        );

    // A chart shows that the package's native libraries load.
    private static void AssertReport(string folder)
    {
        var results = Programs.Cli("results", folder, "--json").Expect(0).Json;
        Assert.Equal("complete", (string?)results["state"]);
        Assert.Equal(
            [1, 2],
            results["points"]!
                .AsArray()
                .Where(point => (double?)point!["iops"] > 0)
                .Select(point => (int)point!["driveCount"]!)
                .Order()
        );
        Assert.Contains("aria-label=\"Total IOPS", File.ReadAllText(Path.Combine(folder, "report.html")));
    }

    private string At(params string[] parts) => Path.Combine([_outside, .. parts]);
}
