using MathNet.Numerics.Distributions;
using NumaIo.Analysis;
using NumaIo.Analysis.Comparing;
using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Points;
using NumaIo.Model.Results;
using NumaIo.Reports;
using static NumaIo.Tests.Findings.Made;
using static NumaIo.Tests.Traces.TracedRecords;

namespace NumaIo.Tests.Traces;

public class KernelHotspotTests
{
    private const string Id = "kernel-hotspot";

    [Fact]
    public void Kernel_time_goes_to_the_innermost_driver_that_is_no_library_and_adds_up()
    {
        var run = Low.Traced(
            (Port, 1500),
            ("thread;fvevol.sys;cng.sys", 1000),
            ("thread;hal.dll", 400),
            (Core, 400),
            ("thread;unknown", 300),
            ("thread;user", 9000)
        );

        Assert.Equal([("storport.sys", 1.5), ("fvevol.sys", 1), ("ntoskrnl.exe", 0.8), ("unknown", 0.3)], Rounded(run));
    }

    [Fact]
    public void The_time_of_lost_samples_is_unknown_and_is_not_shared_out()
    {
        var run = Low.Traced((Port, 1000));
        run = run with { Trace = run.Trace! with { IntervalSeconds = run.Trace.IntervalSeconds / 3, LostBuffers = 4 } };

        Assert.Equal([("unknown", 2.4), ("storport.sys", 1.2)], Rounded(run));
        Assert.Equal([("unknown", 3.6)], Rounded(Low.Traced(("thread;user", 10))));
    }

    [Fact]
    public void Shortening_the_small_stacks_moves_no_time_between_modules()
    {
        var run = Low.Traced(
            (Core, 900),
            (Port, 30),
            (Miniport, 20),
            ("thread;fvevol.sys;ntoskrnl.exe;cng.sys", 10),
            ("dpc;storport.sys;ntoskrnl.exe", 5)
        );
        var shortened = run with { Trace = run.Trace!.WithAtMost(1) };

        Assert.Equal(4, shortened.Trace!.Stacks.Count);
        Assert.Equal(Rounded(run), Rounded(shortened));
    }

    [Fact]
    public void The_headline_finishes_its_sentence_with_the_driver_and_says_it_once()
    {
        var analysis = Analyse(StorportRises());

        Assert.Contains(
            "rose from 3.6 to 14.4 microseconds between 1 and 8 drives. In traced runs, 9 of the 10.8 added microseconds went to storport.sys, mostly in DPCs.",
            Headline.Of(analysis)
        );
        Assert.Equal(2, Headline.Of(analysis).Split("storport.sys").Length);
        Assert.Equal(
            (Severity.Warning, "storport.sys"),
            (analysis.Findings.One(Id).Severity, analysis.Findings.One(Id).Module)
        );
        Assert.StartsWith("storport.sys is the port driver", analysis.Findings.One(Id).Cause);
        Assert.DoesNotContain("--trace", analysis.Findings.One("kernel-cost-rising").Advice);
        Assert.Contains("--trace", Diagnose(Low, High).One("kernel-cost-rising").Advice);
    }

    [Theory]
    [InlineData(1000, 1000, 1600, 5000, 5000, 4400, "no driver clearly took half")]
    [InlineData(1000, 1000, 1600, 1500, 1500, 11_400, "ntoskrnl.exe with no driver on the stack")]
    [InlineData(2800, 400, 400, 11_200, 1600, 1600, "grew in step")]
    [InlineData(10, 10, 16, 100, 19, 25, "too few kernel samples (36 and 144)")]
    [InlineData(60, 60, 100, 120, 50, 50, "too few kernel samples")]
    public void A_rise_that_no_driver_clearly_explains_names_none_and_says_why(
        int port,
        int miniport,
        int core,
        int port8,
        int miniport8,
        int core8,
        string words
    )
    {
        var analysis = Analyse(
            Low,
            High,
            Low.Traced((Port, port), (Miniport, miniport), (Core, core)),
            High.Traced((Port, port8), (Miniport, miniport8), (Core, core8))
        );

        var finding = analysis.Findings.One(Id);
        Assert.Equal((Severity.Info, null), (finding.Severity, finding.Module));
        Assert.Contains(words, finding.Summary);
        Assert.DoesNotContain("traced", Headline.Of(analysis));
    }

    [Theory]
    [InlineData(250)]
    [InlineData(2500)]
    public void Sampling_error_names_no_driver_that_took_less_than_half_and_no_filter_under_a_fifth(int samples)
    {
        var random = new Random(14);
        RunStep Sampled(RunStep run, double port, double filter) =>
            run.Traced((Port, Draw(port)), ("thread;wdfilter.sys", Draw(filter)), (Core, Draw(1 - port - filter)));
        long Draw(double share) => Poisson.Sample(random, share * samples);

        // storport.sys goes from 0.36 to 5.33 microseconds, which is 46% of the rise.
        var named = Enumerable
            .Range(0, 100)
            .SelectMany(_ => Diagnose(Low, High, Sampled(Low, 0.1, 0.19), Sampled(High, 0.37, 0.19)));

        Assert.DoesNotContain(named, finding => finding.Module is not null);
    }

    [Fact]
    public void A_rise_between_NUMA_profiles_is_explained_too()
    {
        RunStep Under(string profile, double kernel) =>
            Synthetic.Run(Server, Synthetic.Point(Server, 4, numaProfile: profile).WithId(""), _ => 500e3, kernel);
        var (cheap, dear) = (Under("nps4", 40), Under("nps1", 80));

        var finding = Diagnose(
                cheap,
                dear,
                cheap.Traced((Port, 1000), (Core, 3000)),
                dear.Traced((Port, 4800), (Core, 3200))
            )
            .One(Id);

        Assert.StartsWith("From nps4 to nps1", finding.Summary);
        Assert.Equal("storport.sys", finding.Module);
        Assert.Equal([dear.Point.Id], finding.Points);
    }

    [Fact]
    public void A_filter_with_a_large_share_is_named_at_one_count_unless_samples_are_too_few()
    {
        const string Filter = "thread;fltmgr.sys;wdfilter.sys";

        Assert.Contains(
            "wdfilter.sys took 1.44 of the 3.6 microseconds",
            Diagnose(Low, Low.Traced((Filter, 400), (Port, 600))).One(Id).Summary
        );
        Assert.DoesNotContain(Id, Diagnose(Low, Low.Traced((Port, 1000))).Ids());
        var thin = Diagnose(Low, Low.Traced((Filter, 150)));
        Assert.DoesNotContain(Id, thin.Ids());
        Assert.Contains("too few kernel samples", thin.One("trace-incomplete").Summary);
    }

    [Fact]
    public void A_failed_trace_is_a_warning_that_leaves_the_headline_alone_until_a_retry_succeeds()
    {
        var failed = Low with { Purpose = RunPurpose.Trace, Failure = "Install perf.", TraceFailure = "Install perf." };

        Assert.Equal("Install perf.", Diagnose(Low, High, failed).One("trace-incomplete").Cause);
        Assert.Equal(Headline.Of(Analyse(Low, High)), Headline.Of(Analyse(Low, High, failed)));
        Assert.DoesNotContain("trace-incomplete", Diagnose(Low, failed, Low.Traced((Port, 1000))).Ids());
    }

    [Fact]
    public void Compare_gives_the_module_that_got_dearer_only_when_both_folders_were_traced()
    {
        var dearer = Run([500], kernel: 90);
        var (before, after) = (
            Analyse(Low, Low.Traced((Port, 1800), (Core, 1800))),
            Analyse(dearer, dearer.Traced((Port, 5380), (Core, 1820)))
        );

        var changes = PointChange.Of(before.Points[0], after.Points[0], Limits.Default).KernelTime!;

        Assert.Equal(
            [("storport.sys", 3.58, true), ("ntoskrnl.exe", 0.02, false)],
            changes.Select(change => (change.Module, Math.Round(change.Change, 6), change.BeyondSamplingError))
        );
        Assert.Null(PointChange.Of(Analyse(Low).Points[0], after.Points[0], Limits.Default).KernelTime);
    }

    [Fact]
    public void The_report_draws_both_ends_and_keeps_a_modules_name_as_text()
    {
        var html = HtmlReport.Render(Analyse(StorportRises("dpc;\"><img src=x>.sys")));

        Assert.Equal(3, html.Split("class=\"flame\"").Length);
        Assert.Contains("Kernel µs per I/O by module", html);
        Assert.Contains("&lt;img src=x&gt;.sys", html);
        Assert.DoesNotContain("<img src=x>", html);
        Assert.DoesNotContain("id=\"kernel\"", HtmlReport.Render(Analyse(Low)));
    }

    private static CampaignAnalysis Analyse(params RunStep[] runs) =>
        CampaignAnalysis.Of(Synthetic.Record(Server, runs));

    private static List<(string, double)> Rounded(RunStep run) =>
        [.. KernelTime.Of(run)!.Modules.Select(time => (time.Module, Math.Round(time.MicrosecondsPerIo, 6)))];
}
