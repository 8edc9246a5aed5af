using NumaIo.Model;
using NumaIo.Platform.Hwloc;

namespace NumaIo.Tests.Fuzzing;

public class SizeLimitTests
{
    [Theory]
    [InlineData("plan", "file-too-large")]
    [InlineData("import", "import-unreadable")]
    public void A_file_over_256_MiB_is_refused(string command, string id)
    {
        using var folder = new TempFolder();
        using (var file = File.Create(folder.At("huge.json")))
        {
            file.SetLength((256 << 20) + 1);
        }

        var error = Programs.Cli(command, folder.At("huge.json"), "--json").Expect(2).Json["error"]!;

        Assert.Equal(id, error["id"].Text());
        Assert.Matches("over 256|too large", error["message"].Text());
    }

    [Fact]
    public void An_hwloc_export_over_64_MiB_is_refused() =>
        Assert.Contains("larger than 64 MiB", Assert.Throws<NumaIoException>(() => HwlocReader.Read(new string(' ', (64 << 20) + 1), "a.xml")).Message);
}
