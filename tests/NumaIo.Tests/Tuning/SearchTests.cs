using NumaIo.Analysis;
using NumaIo.Analysis.Tuning;
using NumaIo.Model;
using NumaIo.Model.Points;
using NumaIo.Model.Results;
using NumaIo.Planning.Scheduling;
using NumaIo.Reports;

namespace NumaIo.Tests.Tuning;

public class SearchTests
{
    private static readonly SimulatedDrive FiveCores = SimulatedDrive.Exact(knee: 70, cores: 4.6);

    [Fact]
    public void It_finds_the_fewest_threads_and_then_the_least_depth()
    {
        var result = new Tuned(Tuned.Start(), FiveCores).Go().Result;

        Assert.Equal("--drive-counts 1 --threads 5 --queue-depth 16", result.Flags);
        Assert.Equal((5, 3, true), (result.Cores, result.Best!.Runs.Count, result.IsConfirmed));
        Assert.Equal(1_000_000, result.PeakIops!.Value, 10_000.0);
        Assert.Empty(TuningText.Notes(result));
    }

    [Fact]
    public void It_says_when_the_CPUs_run_out_before_the_drives_do()
    {
        var analysis = CampaignAnalysis.Of(
            new Tuned(Tuned.Start(machine: Synthetic.Machine(cores: 6, nodes: 1, drives: 2)), FiveCores).Go().Record
        );

        Assert.Equal(
            [(5, false), (6, true)],
            analysis.Tuning.Select(result => (result.Cores!.Value, result.PeakNeedsAllThreads))
        );
        Assert.Empty(analysis.Points);
        Assert.Contains("edge of what could be tried, 3 threads for each drive", Headline.Of(analysis));
        var report = HtmlReport.Render(analysis);
        Assert.All(
            ["--drive-counts 2 --threads 3", "The knee, 2 drives", "Cores needed", "IOPS of each setting tried"],
            text => Assert.Contains(text, report)
        );
        Assert.DoesNotContain("could not be drawn", report);
    }

    [Fact]
    public void A_latency_limit_gives_the_most_IOPS_within_it_or_no_winner()
    {
        // Below the knee p99 is 0.14 ms, and past it 0.002 ms for each I/O in flight.
        var within = new Tuned(Tuned.Start(new() { MaxP99 = "155us" }), FiveCores).Go().Result;
        var impossible = new Tuned(Tuned.Start(new() { MaxP99 = "0.1 ms" }), FiveCores).Go().Result;

        Assert.Equal(new Setting(9, 8), Setting.Of(within.Best!.Point));
        Assert.Null(impossible.Best);
        Assert.Equal(["No setting was seen to keep p99 latency within 0.1 ms."], TuningText.Notes(impossible));
    }

    [Fact]
    public void A_winner_that_was_lucky_is_rejected_by_its_fresh_runs()
    {
        var lucky = new Tuned(Tuned.Start(), FiveCores).Go(until: step => step is SearchStep);

        var result = new Tuned(lucky.Situation, SimulatedDrive.Exact(knee: 100, cores: 4.6)).Go().Result;

        Assert.Equal(
            [SearchAction.Choose, SearchAction.Reject, SearchAction.Choose, SearchAction.Confirm],
            result.Decisions.Select(step => step.Decision.Action)
        );
        Assert.Equal(new Setting(5, 32), Setting.Of(result.Best!.Point));
    }

    [Fact]
    public void Wild_noise_is_reported_and_excuses_no_shortfall()
    {
        var chosen = new Tuned(Tuned.Start(), new(1) { Noise = 0.25 }).Go(until: step => step is SearchStep);
        var slowed = SimulatedDrive.Exact(knee: 1e6, cores: 1);

        var result = new Tuned(chosen.Situation, slowed).Go().Result;

        Assert.NotEqual(SearchAction.Confirm, result.Decisions[1].Decision.Action);
        Assert.Contains(TuningText.Notes(result), note => note.Contains("too much to tell close settings apart"));
    }

    [Fact]
    public void The_budget_is_kept_and_shared_or_refused()
    {
        var machine = Synthetic.Machine(cores: 32, nodes: 1, drives: 2);

        var tuned = new Tuned(Tuned.Start(new() { BudgetSeconds = 17 * 70 }, machine), FiveCores).Go();

        Assert.Equal(17, tuned.Runs);
        Assert.All(TuningResult.Of(tuned.Record), result =>
            Assert.Contains("ran out of time", Assert.Single(TuningText.Notes(result)))
        );
        Assert.Contains(
            "takes 560 s",
            Assert.Single(SearchSource.Problems(Tuned.Start(new() { BudgetSeconds = 559 }, machine)))
        );
    }

    [Fact]
    public void A_setting_that_keeps_failing_is_left_out()
    {
        var tuned = new Tuned(Tuned.Start(), FiveCores) { Fails = point => Setting.Of(point).Outstanding > 2048 }.Go();

        Assert.Equal((new Setting(5, 16), false), (Setting.Of(tuned.Result.Best!.Point), tuned.Record.HasFailures));
        Assert.Contains("failed and are in no figure", Assert.Single(TuningText.Notes(tuned.Result)));
    }

    [Fact]
    public void A_search_whose_runs_all_fail_is_given_up_until_it_is_retried()
    {
        var failing = new Tuned(Tuned.Start(), FiveCores) { Fails = _ => true }.Go();
        var retry = failing.Situation with
        {
            Earlier = [.. failing.Situation.History],
            Recent = [],
            RetryFailed = true,
        };

        var retried = new Tuned(retry, FiveCores).Go();

        Assert.Equal((6, ExitCode.Failed), (failing.Runs, Outcome.Of(CampaignAnalysis.Of(failing.Record))));
        Assert.Equal(
            (true, ExitCode.Done),
            (retried.Result.IsConfirmed, Outcome.Of(CampaignAnalysis.Of(retried.Record)))
        );
    }
}
