namespace NumaIo.Tests.Snapshots;

public class ImportSnapshots
{
    private const string Xml = "diskspd/2.2/sync-pair-0.stdout";
    private const string Text = "diskspd/2.2/mixed-text.stdout";
    private const string Fio = "fio/mixed.json";
    private const string FioLimit = "\"rate_iops\" : \"50\",";

    [Theory]
    [InlineData("diskspd-xml", "diskspd/2.2/two-targets-xml.stdout")]
    [InlineData("diskspd-text", Text)]
    [InlineData("think-time-xml", "diskspd/2.0.21a/think-time-xml.stdout")]
    [InlineData("think-time-text", "diskspd/2.0.21a/think-time-text.stdout")]
    [InlineData("fio", Fio)]
    [InlineData("interrupted", "diskspd/2.2/ctrl-c-measuring.stdout")]
    public async Task An_import_reads_as_approved(string name, string file)
    {
        using var transcript = new Transcript();

        Import(transcript, Fixture(file));

        await transcript.Verify(name);
    }

    [Theory]
    [InlineData("cached-xml", Xml, "<DisableOSCache>true</DisableOSCache>", "")]
    [InlineData("limited-xml", Xml, "<Throughput>0<", "<Throughput>500<")]
    [InlineData("cached-text", Text, "software cache disabled", "using software cache")]
    [InlineData("cached-fio", Fio, "\"direct\" : \"1\"", "\"direct\" : \"0\"")]
    [InlineData("think-time-fio", Fio, FioLimit, "\"thinktime\" : \"5ms\",")]
    [InlineData("two-limits-fio", Fio, FioLimit, "\"rate\" : \"1m,2m\",")]
    [InlineData("unlimited-fio", Fio, FioLimit, "")]
    public async Task A_variant_of_the_load_reads_as_approved(
        string name,
        string file,
        string option,
        string replacement
    )
    {
        using var transcript = new Transcript();
        var report = File.ReadAllText(Fixture(file));
        Assert.Contains(option, report, StringComparison.Ordinal);

        Import(transcript, transcript.Temp.Write(name, report.Replace(option, replacement, StringComparison.Ordinal)));

        await transcript.Verify(name);
    }

    [Fact]
    public async Task Reports_that_ran_together_read_as_approved()
    {
        using var transcript = new Transcript();

        Import(
            transcript,
            Fixture(Xml),
            Fixture("diskspd/2.2/sync-pair-1.stdout"),
            "--concurrent",
            "--numa-profile",
            "nps1"
        );

        await transcript.Verify("concurrent");
    }

    private static string Fixture(string file) => Repository.Fixture(file.Split('/'));

    private static void Import(Transcript transcript, params string[] arguments)
    {
        var folder = transcript.Temp.At("results");
        transcript.Run(["import", .. arguments, "--json"]);
        transcript.Run(["import", .. arguments, "--out", folder]);
        transcript.RunAsTextAndJson("results", folder);
        transcript.ScrubTimes();
    }
}
