using NumaIo.Cli.Output;
using NumaIo.Model.Machines;
using NumaIo.Runner;
using NumaIo.Runner.Safety;
using NumaIo.Store;
using NumaIo.Tests.Validation;

namespace NumaIo.Tests.Cli;

public class AftermathTests
{
    [Fact]
    public void A_report_that_cannot_be_made_or_saved_is_only_a_warning()
    {
        using var temp = new TempFolder();
        var folder = new ResultsFolder(temp.Root);
        Directory.CreateDirectory(folder.ReportPath);

        Assert.StartsWith("The report was not written", FolderReport.TryWrite(folder, new(() => new Lab().Analysis)));
        Assert.Contains("chart fault", FolderReport.TryWrite(folder, new(() => throw new InvalidOperationException("chart fault"))));
    }

    [Fact]
    public void Abandoning_removes_the_scratch_files_that_a_kill_left()
    {
        using var temp = new TempFolder();
        var folder = new ResultsFolder(temp.At("out"));
        using (var results = folder.Lock())
        {
            results.WriteManifest(new Lab().Record.Manifest);
            new ScratchFiles(results).Create(new() { Kind = TargetKind.Scratch, Path = temp.At("a.dat"), SizeBytes = 4096 }, default);
        }

        Assert.True(File.Exists(temp.At("a.dat")));
        CampaignStop.Abandon(folder, () => throw new InvalidOperationException("There is no BIOS to restore."));

        Assert.False(File.Exists(temp.At("a.dat")));
    }
}
