namespace NumaIo.Tests.Snapshots;

/// <summary>All that is shown of each folder that release 1.0.0 saved.</summary>
public class FolderSnapshots
{
    public static TheoryData<string> Folders { get; } = SavedFolders.In();

    [Theory]
    [MemberData(nameof(Folders))]
    public async Task Results_read_as_approved(string name)
    {
        using var transcript = new Transcript();
        var folder = SavedFolders.At(name);
        var csv = transcript.Temp.At("points.csv");
        var junit = transcript.Temp.At("junit.xml");

        transcript.Run("results", folder, "--csv", csv, "--junit", junit);
        transcript.Run("results", folder, "--json");
        transcript.AddFile(csv);
        transcript.AddFile(junit);

        await transcript.Verify($"{name}.results");
    }

    [Theory]
    [MemberData(nameof(Folders))]
    public async Task The_report_reads_as_approved(string name)
    {
        using var transcript = new Transcript();
        var report = transcript.Temp.At("report.html");

        transcript.Run("report", SavedFolders.At(name), "--out", report);
        transcript.AddReport(report);

        await transcript.Verify($"{name}.report");
    }
}
