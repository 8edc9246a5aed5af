namespace NumaIo.Tests.Snapshots;

public class ImportSnapshots
{
    [Theory]
    [InlineData("diskspd-xml", "diskspd/2.2/two-targets-xml.stdout")]
    [InlineData("diskspd-text", "diskspd/2.2/mixed-text.stdout")]
    [InlineData("think-time-xml", "diskspd/2.0.21a/think-time-xml.stdout")]
    [InlineData("think-time-text", "diskspd/2.0.21a/think-time-text.stdout")]
    [InlineData("fio", "fio/mixed.json")]
    public async Task An_import_reads_as_approved(string name, string file)
    {
        using var transcript = new Transcript();
        var folder = transcript.Temp.At("results");

        transcript.Run("import", Repository.Fixture(file.Split('/')), "--json");
        transcript.Run("import", Repository.Fixture(file.Split('/')), "--out", folder);
        transcript.RunAsTextAndJson("results", folder);
        transcript.ScrubTimes();

        await transcript.Verify(name);
    }
}
