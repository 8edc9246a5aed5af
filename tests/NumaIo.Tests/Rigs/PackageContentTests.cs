using System.IO.Compression;
using System.Security.Cryptography;
using System.Text;
using System.Text.Json.Nodes;
using System.Text.RegularExpressions;
using NumaIo.Model;

namespace NumaIo.Tests.Rigs;

/// <summary>What the release holds, and what it must not.</summary>
[Collection(Rig.Name)]
[Trait("Category", Rig.Name)]
public class PackageContentTests
{
    [SkippableFact]
    public void The_checksums_cover_every_file() =>
        Assert.Equal(
            Directory
                .GetFiles(Release.Folder)
                .Where(file => !file.EndsWith("SUMS", StringComparison.Ordinal))
                .Select(file =>
                    $"{Convert.ToHexString(SHA256.HashData(File.ReadAllBytes(file))).ToLowerInvariant()}  {Path.GetFileName(file)}"
                )
                .Order(),
            File.ReadLines(Path.Combine(Release.Folder, "SHA256SUMS")).Order()
        );

    [SkippableTheory]
    [InlineData("win-x64")]
    [InlineData("linux-x64")]
    public void A_zip_is_a_whole_kit_with_one_runtime(string runtime)
    {
        using var zip = ZipFile.OpenRead(Release.Zip(runtime));
        var names = zip.Entries.Select(entry => entry.FullName).ToList();

        string[] parts =
        [
            "NumaIo.psd1",
            "README.md",
            "LICENSE",
            "docs/install.md",
            "profiles/campaigns/quick.json",
            "scripts/Get-DiskSpd.ps1",
            "scripts/lib/Download.ps1",
            "scripts/examples/",
            $"bin/{runtime}/Arimo-LICENSE.txt",
            $"bin/{runtime}/notices/Microsoft.NETCore.App/THIRD-PARTY-NOTICES",
        ];
        Assert.All(parts, part =>
            Assert.Contains(names, name => name.StartsWith("NumaIo/" + part, StringComparison.Ordinal))
        );
        Assert.Single(zip.Entries, entry => entry.Name == "System.Private.CoreLib.dll");
        Assert.Matches(
            $@"ModuleVersion\s*= '{Regex.Escape(Product.Version)}'",
            Text(zip.GetEntry("NumaIo/NumaIo.psd1")!)
        );
    }

    [Fact]
    public void Every_library_of_this_build_is_in_the_notices()
    {
        var notices = File.ReadAllText(Repository.At("THIRD-PARTY-NOTICES.md"));

        var bundled = Bundled(File.ReadAllText(Path.Combine(AppContext.BaseDirectory, "numaio.deps.json"))).ToList();

        Assert.Contains("ScottPlot", bundled);
        Assert.All(bundled, name => Assert.Contains($"`{name}`", notices));
    }

    [SkippableFact]
    public void Every_bundled_package_is_in_the_notices() =>
        ForEachPackage(zip =>
        {
            var notices = Text(
                zip.Entries.First(entry =>
                    entry.Name == "THIRD-PARTY-NOTICES.md" && !entry.FullName.Contains("/notices/")
                )
            );
            var bundled = zip
                .Entries.Where(entry => entry.Name == "numaio.deps.json")
                .SelectMany(entry => Bundled(Text(entry)))
                .ToList();

            Assert.Contains("ScottPlot", bundled);
            Assert.All(bundled, name => Assert.Contains($"`{name}`", notices));
            Assert.All(bundled.Where(name => name.Contains("NativeAssets")), name =>
                Assert.Contains(zip.Entries, entry => entry.FullName.Contains($"notices/{name}/THIRD-PARTY-NOTICES"))
            );
        });

    [SkippableFact]
    public void No_package_holds_an_engine_a_stand_in_or_a_path_of_this_machine() =>
        ForEachPackage(zip =>
        {
            Assert.All(zip.Entries, entry =>
                Assert.DoesNotMatch(@"(?i)standin|/(diskspd|fio)(\.exe)?$|\.pdb$", entry.FullName)
            );
            Assert.All(
                zip.Entries.Where(entry => entry.Name.StartsWith("numaio", StringComparison.OrdinalIgnoreCase)),
                entry =>
                    Assert.False(
                        Text(entry).Contains(Repository.At("src"), StringComparison.Ordinal),
                        $"{entry.FullName} names the checkout."
                    )
            );
        });

    [SkippableFact]
    public void The_tool_has_the_native_libraries_of_our_two_platforms_only()
    {
        using var zip = ZipFile.OpenRead(Release.Tool);

        var platforms = zip
            .Entries.Select(entry => entry.FullName.Split('/'))
            .Where(parts => parts is [.., "runtimes", _, "native", _])
            .Select(parts => parts[^3]);

        Assert.Equal(["linux-x64", "win-x64"], platforms.Distinct().Order());
    }

    private static IEnumerable<string> Bundled(string depsJson) =>
        JsonNode.Parse(depsJson)!["targets"]!
            .AsObject()
            .SelectMany(target => target.Value!.AsObject())
            .Where(library =>
                library.Value!.AsObject().Any(part => part.Key is "runtime" or "native" or "runtimeTargets")
            )
            .Select(library => library.Key.Split('/')[0].Replace("runtimepack.", ""))
            .Where(name => !name.StartsWith("numaio", StringComparison.OrdinalIgnoreCase));

    private static void ForEachPackage(Action<ZipArchive> check)
    {
        foreach (var path in Release.Packages)
        {
            using var zip = ZipFile.OpenRead(path);
            check(zip);
        }
    }

    private static string Text(ZipArchiveEntry entry)
    {
        using var reader = new StreamReader(entry.Open(), Encoding.UTF8);
        return reader.ReadToEnd();
    }
}
