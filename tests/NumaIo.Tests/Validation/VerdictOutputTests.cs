using System.Xml.Linq;
using NumaIo.Analysis;
using NumaIo.Model.Results;
using NumaIo.Reports;

namespace NumaIo.Tests.Validation;

public class VerdictOutputTests
{
    [Fact]
    public void JUnit_is_green_only_when_everything_passed()
    {
        static (int Failures, int Errors) Counts(CampaignAnalysis analysis) =>
            XElement.Parse(JUnitExport.Render(analysis)) is var root ? ((int)root.Attribute("failures")!, (int)root.Attribute("errors")!) : default;

        Assert.Equal((0, 0), Counts(new Lab().Analysis));
        Assert.Equal((2, 0), Counts(new Lab { Iops = (_, drive) => drive == "S2" ? 80_000 : 100_000 }.Analysis));
        Assert.Equal((0, 6), Counts(new Lab { State = DriveState.NotSteady }.Analysis));
        Assert.Equal((0, 1), Counts(CampaignAnalysis.Of(new Lab().Record with { State = CampaignState.Interrupted })));
        Assert.Equal((0, 2), Counts(new Lab { Validation = "null" }.WithS2(drive => drive with { Failure = "<\u0001>" }).Analysis));
    }

    [Fact]
    public void A_folder_is_judged_by_the_spec_that_it_ran_with_after_the_file_is_gone()
    {
        using var lab = new StandInLab();
        var spec = lab.Folder.Write("drive.json", $$"""{ "ratings": { {{Lab.Read4K}}, "p99Latency": "0.001 us", "totalQueueDepth": 32 } }""");
        var campaign = """
            { "targets": { "scratchFiles": 1, "size": "1MiB" }, "workloads": { "threads": 1 }, "warmup": 0, "duration": 1, "repeats": 1,
              "placements": "unpinned", "validation": { "specs": "drive.json" } }
            """;

        lab.Run(campaign).Expect(5);
        File.Delete(spec);
        var results = lab.Cli("results", lab.Out, "--json", "--junit", lab.Folder.At("junit.xml"));

        results.Expect(5);
        Assert.Equal("inconclusive", results.Json["verdict"].Text());
        Assert.Equal(["errors", "p99-latency"], results.Json["verdicts"].Each<string>("requirement"));
        Assert.Equal(["drive", "drive"], results.Json["verdicts"].Each<string>("spec"));
        Assert.Single(XDocument.Load(lab.Folder.At("junit.xml")).Descendants("error"));
        Assert.Contains("there is no file", lab.Run(campaign).Json["error"]!["message"].Text());
    }
}
