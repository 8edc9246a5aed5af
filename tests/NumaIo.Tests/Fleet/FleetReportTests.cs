using NumaIo.Analysis.Fleet;
using NumaIo.Reports.Fleet;
using NumaIo.Tests.Reports;

namespace NumaIo.Tests.Fleet;

public class FleetReportTests
{
    [Fact]
    public void The_report_names_the_outliers_what_differs_and_what_is_missing()
    {
        var html = FleetReport.Render(SampleFleet.Troubled(26));

        Assert.Contains(
            "1 server stands apart: lab-90. 1 drive stands apart: N91S6 in lab-91. The campaign is unfinished on lab-92. There are no readable results from lab-93.", html);
        Assert.Contains("BIOS version is 1.9 (most have 2.4)", html);
        Assert.Contains("Synthetic data", html);
        Assert.Equal(3, html.Split("<figure").Length - 1);
    }

    [Fact]
    public void A_failed_verdict_is_in_the_summary()
    {
        var server = SampleFleet.Server(90);
        var record = server.Analysis!.Record.WithRuns(run => run.Number == 1 ? run with { Failure = "gone", Drives = [new("N90S1", null, "gone") { Gone = true }] } : run);
        var judged = (record with { Manifest = new() { Campaign = record.Campaign with { Validation = new() { Named = true } } } }).Analysed();

        var fleet = SampleFleet.Of(2, server with { Analysis = judged });

        Assert.Equal([null, null, "fail"], fleet.Servers.Select(each => each.Verdict));
        Assert.Contains("The verdict is fail on lab-90.", fleet.Summary);
    }

    [Fact]
    public void Names_from_the_servers_are_escaped()
    {
        var server = new Server("/a", SampleRecords.NamedThroughout("<img src=x>").Analysed());

        var html = FleetReport.Render(new([server, server with { Folder = "/b" }, new("/<img", null, "<img src=x>")]));

        Assert.DoesNotContain("<img", html);
        Assert.Contains("&lt;img src=x&gt;", html);
    }

    [Fact]
    public void Servers_without_a_run_still_get_a_report()
    {
        var empty = new Server("/a", (Synthetic.Record(SampleRecords.Machine) with { Boots = [] }).Analysed());

        Assert.Contains("No server has a figure to compare.", FleetReport.Render(new([empty, empty with { Folder = "/b" }])));
    }

    [Fact]
    public void The_command_reports_on_the_folders_that_it_can_read_and_names_the_rest()
    {
        using var lab = new StandInLab();
        var campaign = lab.Folder.Write("campaign.json", StandInLab.TwoFiles);
        foreach (var (name, iops) in new[] { ("a", "1000"), ("b", "1010"), ("c", "600") })
        {
            lab.Environment["STANDIN_IOPS"] = iops;
            lab.Cli("run", campaign, "--out", $"all/{name}", "--repeats", "1", "--drive-counts", "2").Expect(0);
        }

        var fleet = lab.Cli("report", "all", "all/a", "missing", "--charts", "charts", "--json").Expect(0).Json;

        Assert.Equal(["complete", "complete", "complete", "unreadable"], fleet["servers"]!.AsArray().Select(server => (string)server!["state"]!));
        var odd = Assert.Single(fleet["outliers"]!.AsArray())!;
        Assert.Equal(("server", lab.Folder.At("all", "c"), 1200, 2000), ((string)odd["kind"]!, (string)odd["folder"]!, (double)odd["value"]!, (double)odd["median"]!));
        Assert.Equal(lab.Folder.At("fleet-report.html"), (string?)fleet["report"]);
        Assert.Contains("missing could not be read", File.ReadAllText(lab.Folder.At("fleet-report.html")));
        Assert.Equal(2, Directory.GetFiles(lab.Folder.At("charts")).Length);
        Assert.Equal("results-not-found", (string?)lab.Cli("report", "missing", "lost", "--json").Expect(2).Json["error"]!["id"]);
    }
}
