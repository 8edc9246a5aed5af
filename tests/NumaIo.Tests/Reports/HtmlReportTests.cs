using System.Net;
using System.Text.RegularExpressions;
using NumaIo.Analysis;
using NumaIo.Model.Results;
using NumaIo.Reports;

namespace NumaIo.Tests.Reports;

public partial class HtmlReportTests
{
    [Fact]
    public void A_sweep_has_its_answer_charts_figures_and_method()
    {
        var html = Render(SampleRecords.Small());
        Assert.Equal(["answer", "scaling", "points", "cpu", "machine", "topology", "method"], Sections(html));
        AssertShows(
            html,
            string.Join(' ', Headline.Parts(SampleRecords.Small().Analysed()).Skip(1)),
            "8 synthetic drives gave 2M IOPS",
            "Total IOPS",
            "IOPS per drive",
            "IOPS against kernel CPU time",
            "Kernel time per I/O",
            "99th percentile latency",
            "IOPS over time",
            "pinned CPU",
            "2,000,000",
            "±49,683",
            "IOPS, ±49.7K at 95%",
            "0:16-19",
            "diskspd.exe -b4K -r -Sh -t4 '-ag0,0,1,2,3' -Rxml '#1'",
            "N times the first drive",
            "worst drive's in the worst repeat",
            "leave out boot-to-boot variation",
            "Synthetic data");
    }

    [Fact]
    public void Files_on_one_device_get_no_ideal_and_no_efficiency()
    {
        string[] verdicts = ["linear ideal", "of linear scaling", ">Efficiency<"];
        var (drives, files) = (Render(SampleRecords.Small()), Render(SampleRecords.FilesOnOneDevice()));
        Assert.All(verdicts, verdict => Assert.Contains(verdict, drives));
        Assert.All(verdicts, verdict => Assert.DoesNotContain(verdict, files));
    }

    [Fact]
    public void A_failed_run_shows_its_command_and_error_output()
    {
        var html = Render(SampleRecords.Small().WithRuns(run => SampleRecords.Fail(run)));
        Assert.DoesNotContain("scaling", Sections(html));
        AssertShows(html, "DiskSpd wrote no report", "'-ag0,0,1,2,3'", "Exit code 1.", "Error opening file: #1 [5]", "5 other commands");
    }

    [Fact]
    public void The_machine_carries_its_warnings_unknowns_and_correction()
    {
        var record = SampleRecords.Small();
        var machine = SampleRecords.Machine with { Unknowns = [new("PCIe link", "the probe timed out")] };
        var boot = record.Boots[0] with { Machine = machine, Warnings = ["S7 spills to node 2."], MachineFile = "fixed.json" };
        var html = Render(record with { Boots = [boot], State = CampaignState.Paused });
        AssertShows(html, "the probe timed out", "S7 spills to node 2.", "Corrected machine file", "Unfinished: paused");
    }

    [Fact]
    public void Text_from_drives_hosts_and_campaigns_stays_text()
    {
        const string Name = "</svg><u id=\"x\">&amp;{{ 7 }}";
        var html = Render(SampleRecords.NamedThroughout(Name));
        Assert.DoesNotContain("<u ", html);
        Assert.DoesNotContain("&amp;{{", html);
        AssertShows(html, $"<h1>{Name}", $">{Name}</pre>", $"Load on each CPU: {Name}");
    }

    [Fact]
    public void What_was_not_measured_is_left_out_and_never_shown_as_zero()
    {
        var record = SampleRecords.Small() with { Boots = [] };
        var html = Render(record.WithRuns(run => run with
        {
            Cpu = null,
            Launches = [],
            Point = run.Point with { Drives = [.. run.Point.Drives.Select(drive => drive with { Cpus = [] })] },
            Drives = [.. run.Drives.Select(drive => drive with { Measurement = new() { Iops = drive.Measurement!.Iops } })],
        }));
        Assert.Equal(["answer", "scaling", "points", "method"], Sections(html));
        Assert.All(["Mean ms", "MiB/s", "Pinned kernel", "Kernel time per I/O", "IOPS over time"], text => Assert.DoesNotContain(text, html));
        AssertShows(html, "2,000,000", "CPU time was not recorded");
    }

    [Fact]
    public void A_machine_without_cpus_still_has_its_heat_map()
    {
        var record = SampleRecords.Small();
        var html = Render(record with { Boots = [record.Boots[0] with { Machine = SampleRecords.Machine with { Cpus = [] } }] });
        Assert.DoesNotContain("topology", Sections(html));
        AssertShows(html, "node unknown");
    }

    [Fact]
    public void Drives_that_gave_no_io_are_reported()
    {
        var html = Render(SampleRecords.Small()
            .WithRuns(run => run with { Drives = [.. run.Drives.Select(drive => drive with { Measurement = new() { Iops = 0 } })] }));
        AssertShows(html, "gave 0 IOPS");
        Assert.DoesNotContain(">NaN", html);
    }

    [Fact]
    public void An_empty_folder_says_so() => AssertShows(Render(SampleRecords.Small() with { Steps = [], Boots = [] }), "No run has been recorded");

    [Fact]
    public void Without_charts_the_tables_remain_and_the_page_says_why()
    {
        var html = HtmlReport.Render(SampleRecords.Small().Analysed(), "The library did not load.");
        Assert.DoesNotContain("<svg", html);
        AssertShows(html, "The library did not load.", "2,000,000");
    }

    [Fact]
    public void A_campaign_of_720_runs_on_384_cpus_is_small_enough_to_mail_even_when_every_run_fails()
    {
        var record = SampleRecords.Large(depths: 10);
        var flood = new string('e', 4000);
        Assert.Equal(720, record.Steps.Count);
        Assert.InRange(Render(record).Length, 1e6, 6e6);
        Assert.InRange(Render(record.WithRuns(run => SampleRecords.Fail(run, flood))).Length, 1e6, 6e6);
    }

    private static string Render(CampaignRecord record)
    {
        var html = HtmlReport.Render(record.Analysed());
        Assert.DoesNotContain("could not be drawn", html);
        return html;
    }

    private static void AssertShows(string html, params string[] texts)
    {
        var decoded = WebUtility.HtmlDecode(html);
        Assert.All(texts, text => Assert.Contains(text, decoded));
    }

    private static IEnumerable<string> Sections(string html) => SectionId().Matches(html).Select(match => match.Groups[1].Value);

    [GeneratedRegex("<section id=\"([a-z]+)\"")]
    private static partial Regex SectionId();
}
