namespace NumaIo.Tests.Snapshots;

public class FleetSnapshots
{
    [Theory]
    [InlineData("outliers", "fleet")]
    [InlineData("unlike", "everything faults profiles imported")]
    public async Task A_fleet_report_reads_as_approved(string name, string folders)
    {
        using var transcript = new Transcript();
        var report = transcript.Temp.At("fleet.html");
        var paths = folders.Split(' ').Select(SavedFolders.At);

        transcript.RunAsTextAndJson(["report", .. paths, "--out", report]);
        transcript.AddReport(report);

        await transcript.Verify(name);
    }
}
