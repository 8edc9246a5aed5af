using System.Text.RegularExpressions;
using NumaIo.Analysis;
using NumaIo.Analysis.Fleet;
using NumaIo.Model.Text;
using NumaIo.Reports;
using NumaIo.Tests.Fleet;
using NumaIo.Tests.Snapshots;

namespace NumaIo.Tests.Reports;

public partial class SentenceTests
{
    public static TheoryData<string> Kinds => SamplePages.Kinds;

    [Theory]
    [MemberData(nameof(Kinds))]
    public void A_page_has_no_slip_of_a_template(string kind) =>
        Assert.Empty(Slips(VisibleText.Of(SamplePages.Html(kind))));

    [Fact]
    public void No_approved_output_has_a_slip_of_a_template() =>
        Assert.Empty(
            Directory
                .GetFiles(Repository.At("tests", "NumaIo.Tests", "Snapshots", "Approved"), "*.verified.txt")
                .SelectMany(file => Slips(File.ReadAllText(file)).Select(slip => $"{Path.GetFileName(file)}: {slip}"))
        );

    [Theory]
    [InlineData("They gave 441 to 441 IOPS.")]
    [InlineData("It takes 2 min 5 s to 2 min 5 s.")]
    [InlineData("Each ran for 1 min 0 s.")]
    [InlineData("With 1 drives it fell.")]
    [InlineData("Here 1 more are not drawn.")]
    [InlineData("Also slow: .")]
    [InlineData("It failed.. Try again.")]
    public void A_slip_is_noticed(string text) => Assert.Single(Slips(text));

    [Fact]
    public void Ends_that_read_the_same_are_no_range()
    {
        var server = new Server("/a", SampleRecords.Small().Analysed());

        Assert.StartsWith(
            "2 servers each gave 2M IOPS",
            new FleetAnalysis([server, server with { Folder = "/b" }]).Summary
        );
        Assert.Matches(@"^2 servers gave 2\.\d+M to [34]", SampleFleet.Of(1, SampleFleet.Slow(90, 0.7)).Summary);
        Assert.Equal(("441", "441 to 460"), (Display.Range("441", "441"), Display.Range("441", "460")));
    }

    [Fact]
    public void A_latency_curve_names_the_lightest_load_that_gives_nearly_the_peak()
    {
        var headline = Headline.Of(SampleCampaigns.Depth().Analysed());

        Assert.Matches(
            @"8 threads at depth 32 already gave 9\d% of that, at a mean latency of 0\.29\d ms against 1\.1",
            headline
        );
        Assert.DoesNotContain("scaling", headline);
    }

    [Fact]
    public void A_finding_that_repeats_another_is_folded_away() =>
        Assert.Matches(@"\d more: kernel-hotspot", VisibleText.Of(SamplePages.Html("scaling")));

    [Theory]
    [InlineData("depth", "Each p99 here is that of the worst run.")]
    [InlineData("depth", "even small blocks fill the best link")]
    [InlineData("investigation", "on S1, S2, S4 and 3 more.")]
    [InlineData("qualification", "2 runs of 1 min for each figure")]
    [InlineData("compare", "8 drives | regression | 2,000,000 | 1,600,000 | -20.0%")]
    public void A_page_does_not_leave_its_reader_with_a_wrong_idea(string kind, string text) =>
        Assert.Contains(text, VisibleText.Of(SamplePages.Html(kind)));

    [Fact]
    public void A_profile_that_leads_within_noise_is_not_left_as_the_winner()
    {
        var clear = SampleCampaigns.Nps();
        var close = clear with { Steps = [.. clear.Runs.Where(run => run.Drives.Count < 8)] };

        Assert.DoesNotContain("within noise", Headline.Of(clear.Analysed()));
        Assert.EndsWith("The lead of ccx over nps4 is within noise.", Headline.Of(close.Analysed()));
    }

    [Fact]
    public void A_folder_of_several_machines_is_not_credited_to_the_last()
    {
        var record = SampleRecords.Small();
        var boot = record.Boots[0];
        var other = boot with
        {
            Number = 2,
            Machine = boot.Machine with { Host = boot.Machine.Host with { Name = "other" } },
        };

        var html = HtmlReport.Render((record with { Boots = [boot, other] }).Analysed(), "No charts.");

        Assert.Contains("synthetic and other · AMD", VisibleText.Of(html));
    }

    private static IEnumerable<string> Slips(string text) => Slip().Matches(text).Select(slip => slip.Value);

    [GeneratedRegex(
        """
            (?<![\w.,+-])(?<end>[+-]?\d[\d.,]*[KM%]?(\ (h|min|ms|us|s)(\ \d+\ (min|s))?)?)\ to\ \k<end>(?![\w%]|[.,]\d)
            | (?<![\w.,/:-]|node\ )1\ (more\ are|(drive|file|run|point|thread|repeat|round|server|restart|stall|part|core|finding)s)\b
            | \b(min\ 0\ s|h\ 0\ min)\b
            | [a-z]:\ \.(\s|$) | [a-z]\.\.\ [A-Z]
            """,
        RegexOptions.IgnorePatternWhitespace
    )]
    private static partial Regex Slip();
}
