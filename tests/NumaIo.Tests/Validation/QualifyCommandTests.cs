using System.Text.Json.Nodes;
using NumaIo.Tests.Snapshots;

namespace NumaIo.Tests.Validation;

public class QualifyCommandTests
{
    private const string Reads = $$"""{ "ratings": { {{Lab.Read4K}}, "totalQueueDepth": 2, "iops": "9K" } }""";

    [Fact]
    public void The_template_is_planned_alone_and_together_with_nothing_left_unjudged()
    {
        var plan = Plan("qualify", "--spec", "template").Expect(0).Json;

        Assert.Equal(5 * (8 + 1), plan["points"]!.AsArray().Count);
        Assert.DoesNotContain("inconclusive", plan["warnings"]!.ToJsonString());
        Assert.Equal(8, plan["destroys"]!.AsArray().Count);
    }

    [Fact]
    public void The_OCP_spec_is_run_at_a_depth_of_1_and_only_when_it_is_named()
    {
        var plan = Plan("qualify", "--spec", "ocp-io-timeout").Expect(0).Json;

        Assert.Equal(4 * (8 + 1), plan["points"]!.AsArray().Count);
        Assert.All(plan["points"]!.AsArray(), point => Assert.Contains("-t1-q1/", point!["id"].Text()));
        Assert.DoesNotContain("inconclusive", plan["warnings"]!.ToJsonString());
        Assert.DoesNotContain("ocp", Plan("four-corners").Expect(0).Stdout);
    }

    [Fact]
    public void Read_ratings_write_nothing_without_preconditioning()
    {
        using var folder = new TempFolder();
        var spec = folder.Write("reads.json", Reads);

        Assert.Contains("--no-precondition", Plan("qualify", "--spec", spec).Json["warnings"]!.ToJsonString());
        Assert.Empty(Plan("qualify", "--spec", spec, "--no-precondition").Json["destroys"]!.AsArray());
    }

    [Theory]
    [InlineData("Add --spec FILE")]
    [InlineData("there is no file", "--spec", "absent.json")]
    [InlineData("each depth comes from its rating", "--spec", "template", "--queue-depth", "8")]
    [InlineData("No drive has serial", "--spec", "template", "--drives", "ABSENT")]
    public void What_cannot_be_qualified_is_refused_with_one_problem(string expected, params string[] flags)
    {
        var message = Plan("qualify", flags).Expect(2).Json["error"]!["message"].Text();

        Assert.Contains(expected, message);
        Assert.Contains("has a problem", message);
    }

    [Theory]
    [InlineData(""" "require": { "workload": "typo", "p99Latency": "1 ms" } """, 1, "randread-4k")]
    [InlineData(""" "require": { "writeP99Latency": "1 ms" } """, 1, "writes")]
    [InlineData(""" "onlyMeasured": false """, 99991, "depth of 99991")]
    public void A_requirement_or_depth_that_no_made_workload_can_meet_is_refused(
        string keys,
        int depth,
        string expected
    )
    {
        using var folder = new TempFolder();
        var campaign = folder.Write(
            "own.json",
            $$"""{ "validation": { "addWorkloads": true, "specs": {{Reads.Replace(": 2,", $": {depth},")}}, {{keys}} } }"""
        );

        Assert.Contains(expected, Plan(campaign).Expect(2).Json["error"]!["message"].Text());
    }

    [Fact]
    public void A_campaign_of_ratings_runs_resumes_and_refuses_another_spec()
    {
        using var lab = new StandInLab();
        const string Campaign = """
            { "targets": { "scratchFiles": 2, "size": "1MiB" }, "validation": { "addWorkloads": true }, "solo": true, "oversubscribe": true,
              "warmup": 0, "duration": 1, "repeats": 1 }
            """;
        var spec = lab.Folder.Write("reads.json", Reads);

        var first = lab.Run(Campaign, "--spec", spec).Expect(0).Json;
        Assert.Equal(["alone", "together", "alone", "together"], Scopes(first));
        lab.Run(Campaign, "--spec", spec).Expect(0);
        lab.Cli("run", "--out", lab.Out).Expect(0);
        Assert.Equal(3, lab.Steps.Length);

        lab.Folder.Write("reads.json", Reads.Replace("9K", "8K"));
        Assert.Equal("resume-refused", lab.Run(Campaign, "--spec", spec).Json["error"]!["id"].Text());
    }

    private static IEnumerable<string> Scopes(JsonNode results) =>
        results["verdicts"]!.AsArray().Select(verdict => (string?)verdict!["scope"]).OfType<string>();

    private static Finished Plan(string campaign, params string[] flags) =>
        CommandLine.Run(["plan", campaign, "--machine", "epyc-7702p-nps4", "--json", .. flags]);
}
