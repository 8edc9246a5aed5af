using System.IO.Compression;
using NumaIo.Model;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;
using NumaIo.Platform.Probing;
using NumaIo.Platform.Windows;

namespace NumaIo.Tests.Windows;

public class BundleTests
{
    [Fact]
    public void A_bundle_replays_as_the_machine_that_it_came_from()
    {
        var server = new SyntheticServer();

        var (_, probes) = Bundle.Read(Zip(OsKind.Windows, server.Answers), "b.zip");

        Assert.Equal(JsonFormat.Write(server.Discover()), JsonFormat.Write(WindowsDiscovery.Discover(probes)));
    }

    [Fact]
    public void Any_key_keeps_its_bytes_or_its_error_and_no_key_becomes_a_path()
    {
        Dictionary<string, ProbeResult> answers = new()
        {
            ["/sys/a/../b"] = new([0, 255]),
            ["/sys/a/../B"] = new([]),
            ["/proc/x"] = ProbeResult.Failed(13, "denied"),
        };
        var zip = Zip(OsKind.Linux, answers);

        var (os, probes) = Bundle.Read(zip, "b.zip");

        Assert.Equal(OsKind.Linux, os);
        Assert.All(answers, answer => Assert.Equivalent(answer.Value, probes.Read(answer.Key, () => throw new InvalidOperationException()), strict: true));
        Assert.Equal(["raw/00001--sys-a----B.bin", "raw/00002--sys-a----b.bin", "index.json", "versions.txt"], new ZipArchive(zip).Entries.Select(entry => entry.FullName));
    }

    [Theory]
    [InlineData("other.txt", "", "bad-bundle", "has no index.json")]
    [InlineData("index.json", "{", "bad-bundle", "doctor --bundle")]
    [InlineData("index.json", "null", "bad-bundle", "no operating system")]
    [InlineData("index.json", """{"os":"linux","answers":[null]}""", "bad-bundle", "has no key")]
    [InlineData("index.json", """{"os":"linux","answers":[{"key":"k","file":"gone"}]}""", "bad-bundle", "has no gone")]
    [InlineData("index.json", """{"formatVersion":2}""", "bundle-too-new", "newer NumaIo")]
    public void A_zip_that_is_no_bundle_gets_a_clear_error(string file, string text, string id, string cause)
    {
        var zip = new MemoryStream();
        using (var archive = new ZipArchive(zip, ZipArchiveMode.Create, leaveOpen: true))
        {
            using var writer = new StreamWriter(archive.CreateEntry(file).Open());
            writer.Write(text);
        }

        AssertRefused(zip, id, cause);
    }

    [Fact]
    public void A_cut_zip_gets_a_clear_error() =>
        AssertRefused(new(Zip(OsKind.Windows, new SyntheticServer().Answers).ToArray()[..1000]), "bad-bundle", "not a usable bundle");

    [Fact]
    public void A_bundle_that_unpacks_too_large_is_refused()
    {
        var part = new ProbeResult(new byte[Bundle.MaxUnpackedBytes / 16]);

        AssertRefused(Zip(OsKind.Linux, Enumerable.Range(0, 16).ToDictionary(key => $"{key}", _ => part)), "bad-bundle", "more than 128MiB");
    }

    private static void AssertRefused(MemoryStream zip, string id, string cause)
    {
        var error = Assert.Throws<NumaIoException>(() => Bundle.Read(zip, "b.zip"));

        Assert.Equal(id, error.Id);
        Assert.StartsWith("b.zip ", error.Message, StringComparison.Ordinal);
        Assert.Contains(cause, error.Message, StringComparison.Ordinal);
    }

    private static MemoryStream Zip(OsKind os, Dictionary<string, ProbeResult> answers)
    {
        var zip = new MemoryStream();
        Bundle.Write(zip, os, answers, new Dictionary<string, string> { ["versions.txt"] = "1.0" });
        return zip;
    }
}
