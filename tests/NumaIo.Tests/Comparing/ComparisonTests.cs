using NumaIo.Analysis;
using NumaIo.Analysis.Comparing;
using NumaIo.Analysis.Rules;
using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Model.Results;

namespace NumaIo.Tests.Comparing;

public class ComparisonTests
{
    private static readonly Machine Server = Synthetic.Machine();

    [Theory]
    [InlineData(1.00, 3, ChangeOutcome.Tie, ExitCode.Done)]
    [InlineData(1.10, 3, ChangeOutcome.Better, ExitCode.Done)]
    [InlineData(0.96, 3, ChangeOutcome.Worse, ExitCode.Done)]
    [InlineData(0.95, 3, ChangeOutcome.Worse, ExitCode.Done)]
    [InlineData(0.94, 3, ChangeOutcome.Regression, ExitCode.CheckFailed)]
    [InlineData(0.96, 1, ChangeOutcome.NoiseUnknown, ExitCode.Done)]
    [InlineData(0.50, 1, ChangeOutcome.Inconclusive, ExitCode.Inconclusive)]
    public void A_regression_is_both_significant_and_beyond_the_tolerance(
        double speed,
        int repeats,
        ChangeOutcome outcome,
        ExitCode exit
    )
    {
        var comparison = Compare(Sweep(repeats: repeats), Sweep(speed, repeats));
        Assert.Equal([outcome, outcome], comparison.Points.Select(point => point.Outcome));
        Assert.Equal(exit, comparison.ExitCode);
        Assert.Equal((speed - 1) * 100, comparison.Points[0].Iops!.Percent!.Value, 1e-9);
        Assert.Equal(repeats == 1, comparison.Summary.Contains("Noise is unknown"));
    }

    [Fact]
    public void Other_figures_gate_only_on_request()
    {
        Assert.Equal(ExitCode.Done, Compare(Sweep(), Sweep(kernel: 50)).ExitCode);
        Assert.Equal(
            ExitCode.CheckFailed,
            Compare(Sweep(), Sweep(kernel: 50), Limits.Parse("5%", "iops,Kernel")).ExitCode
        );
        Assert.Equal(ExitCode.Done, Compare(Sweep(), Sweep(kernel: 50), Limits.Parse("30", "kernel")).ExitCode);
        Assert.Equal(ExitCode.Inconclusive, Compare(Sweep(), Sweep(), Limits.Parse(null, "memory")).ExitCode);
    }

    [Theory]
    [InlineData("five", null)]
    [InlineData("-1", null)]
    [InlineData(null, "speed")]
    public void A_bad_limit_is_refused(string? tolerance, string? gates) =>
        Assert.Contains(
            tolerance ?? gates!,
            Assert.Throws<NumaIoException>(() => Limits.Parse(tolerance, gates)).Message
        );

    [Fact]
    public void A_lost_point_fails_and_an_added_one_does_not()
    {
        var fewer = Sweep() with { Steps = [.. Sweep().Runs.Where(run => run.Drives.Count == 1)] };
        Assert.Equal(
            (ExitCode.CheckFailed, MissingKind.Point),
            (Compare(Sweep(), fewer).ExitCode, Assert.Single(Compare(Sweep(), fewer).Missing).Kind)
        );
        Assert.Equal((ExitCode.Done, 1), (Compare(fewer, Sweep()).ExitCode, Compare(fewer, Sweep()).Added.Count));
    }

    [Fact]
    public void Another_serial_is_a_missing_drive_only_on_the_same_host()
    {
        var swapped = Server with
        {
            Drives = [.. Server.Drives.Select(drive => drive.Serial == "S2" ? drive with { Serial = "T2" } : drive)],
        };
        Assert.Equal("S2", Assert.Single(Compare(Sweep(), Sweep(machine: swapped)).Missing).Id);
        Assert.Empty(
            Compare(Sweep(), Sweep(machine: swapped with { Host = Server.Host with { Name = "other" } })).Missing
        );
    }

    [Fact]
    public void A_drive_that_failed_is_missing_unless_a_retry_made_it_good()
    {
        var record = Sweep();
        RunStep Failed(int repeat) =>
            record.Runs.Last() with
            {
                Repeat = repeat,
                Failure = "gone",
                Drives = [new("S1", null), new("S2", null, "gone")],
            };
        Assert.Equal(
            "S2",
            Assert.Single(Compare(record, record with { Steps = [.. record.Steps, Failed(4)] }).Missing).Id
        );
        Assert.Empty(Compare(record, record with { Steps = [Failed(3), .. record.Steps] }).Missing);
    }

    [Theory]
    [InlineData("nps4")]
    [InlineData(null)]
    public void Servers_in_different_profiles_are_matched_with_a_warning(string? profile)
    {
        var comparison = Compare(Sweep(profile: "nps1"), Sweep(profile: profile));
        Assert.Equal(2, comparison.Points.Count);
        Assert.Contains(comparison.Warnings, warning => warning.Contains($"{profile ?? "unknown"} in the new one"));
    }

    [Fact]
    public void A_profile_that_is_gone_from_a_sweep_is_not_matched_with_another()
    {
        var both = Sweep(profile: "nps1") with
        {
            Steps = [.. Sweep(profile: "nps1").Steps, .. Sweep(profile: "nps4").Steps],
        };
        Assert.Equal(2, Compare(both, Sweep(profile: "nps4")).Missing.Count);
    }

    [Fact]
    public void The_same_placement_is_matched_before_an_unknown_one()
    {
        CampaignRecord Both(string profile) =>
            Sweep() with
            {
                Steps =
                [
                    .. Sweep(profile: profile).Steps,
                    .. Sweep(profile: profile)
                        .Runs.Select(run =>
                            run with
                            {
                                Point = run.Point with { Id = run.Point.Id + "?", Placement = Placement.Unknown },
                            }
                        ),
                ],
            };
        var comparison = Compare(Both("nps1"), Both("nps4"));
        Assert.Equal(4, comparison.Points.Count(point => point.Base.Point.Placement == point.New.Point.Placement));
    }

    [Fact]
    public void Imported_points_match_measured_ones_unless_their_load_differs()
    {
        CampaignRecord Imported(Trait? trait) =>
            Sweep() with
            {
                Steps =
                [
                    .. Sweep()
                        .Runs.Select(run =>
                            run with
                            {
                                Point = run.Point with
                                {
                                    Id = "imported" + run.Point.Id,
                                    Placement = Placement.Unknown,
                                    Workload = Workload.From(
                                        "other",
                                        Synthetic.RandomRead.Known with
                                        {
                                            Traits = new(trait),
                                        }
                                    ),
                                },
                            }
                        ),
                ],
            };
        Assert.Equal(
            (2, 0),
            (
                Compare(Imported(null), Sweep()).Points.Count,
                Compare(Imported(new(TraitKind.Cached)), Sweep()).Points.Count
            )
        );
    }

    [Theory]
    [InlineData("2.1.0-dev", true)]
    [InlineData("2.1 or earlier", true)]
    [InlineData("2.3.0", false)]
    public void Differences_are_listed_and_DiskSpd_before_2_2_is_warned_of(string version, bool warned)
    {
        var updated = Server with
        {
            Host = Server.Host with { BiosVersion = "2" },
            Drives = [.. Server.Drives.Select(drive => drive with { Firmware = "2.0" })],
        };
        var record = Sweep(machine: updated);
        var comparison = Compare(
            Sweep(),
            record with
            {
                Boots = [record.Boots[0] with { Engine = new(EngineKind.Diskspd, version) }],
            }
        );
        Assert.Equal(
            [new("engine", "DiskSpd 2.2.0", "DiskSpd " + version), new("drive firmware", "1.0", "2.0")],
            comparison.Differences
        );
        Assert.Equal(warned, comparison.Warnings.Any(warning => warning.Contains("I/O loop")));
        Assert.Equal(version == "2.3.0", comparison.Warnings.Any(warning => warning.Contains("2.3 changed")));
    }

    [Theory]
    [InlineData(1.0, "cpu-saturated")]
    [InlineData(0.8, null)]
    public void A_tie_on_full_CPUs_is_put_down_to_the_host(double speed, string? limit)
    {
        var after = CampaignAnalysis.Of(Sweep(speed));
        after = after with
        {
            Findings =
            [
                new("cpu-saturated", Severity.Warning, "Full.")
                {
                    Points = [after.Points[1].Point.Id],
                    Suspicion = new(LimitKind.Cpu, after.Points[1], [], null, null),
                },
            ],
        };
        var comparison = Comparison.Of(CampaignAnalysis.Of(Sweep()), after, Limits.Default);
        Assert.Equal([null, limit], comparison.Points.Select(point => point.HostLimit));
        Assert.Equal(limit is not null, comparison.Summary.Contains("host was the limit"));
    }

    [Theory]
    [InlineData(true, 100, 80, ChangeOutcome.Regression)]
    [InlineData(false, 100, 80, ChangeOutcome.Better)]
    [InlineData(false, 100, 120, ChangeOutcome.Regression)]
    [InlineData(true, -100, -120, ChangeOutcome.Regression)]
    public void An_applications_score_gates_like_IOPS(
        bool higherIsBetter,
        double before,
        double after,
        ChangeOutcome outcome
    )
    {
        var application = new Application
        {
            Name = "app",
            Command = ["app"],
            Score = new("(.*)", "points", higherIsBetter),
        };
        CampaignRecord Scoring(double score) =>
            Sweep() with
            {
                Manifest = new() { Campaign = Sweep().Campaign with { Applications = [application] } },
                Steps =
                [
                    .. Sweep().Steps,
                    .. Enumerable
                        .Range(1, 3)
                        .Select(repeat => new ApplicationStep
                        {
                            Name = "app",
                            Repeat = repeat,
                            Score = score + (repeat * 0.1),
                        }),
                ],
            };
        Assert.Equal(outcome, Assert.Single(Compare(Scoring(before), Scoring(after)).Scores).Change.Outcome);
        Assert.Equal("any/application/app", Assert.Single(Compare(Scoring(before), Sweep()).Missing).Id);
    }

    [Fact]
    public void A_drive_that_ran_alone_is_compared_with_itself_in_any_order()
    {
        var comparison = Compare(Ordered(solo: true, 0, 1), Ordered(solo: true, 1, 0));
        Assert.Equal(3, comparison.Points.Count);
        Assert.All(comparison.Points, point => Assert.Equal(0, point.Iops!.Percent));
        Assert.Equal(ComparisonVerdict.Pass, comparison.Verdict);
        Assert.DoesNotContain(comparison.Warnings, warning => warning.Contains("another order"));
    }

    [Fact]
    public void Another_order_without_solo_runs_says_that_it_compares_different_drives() =>
        Assert.Contains(Compare(Ordered(solo: false, 0, 1), Ordered(solo: false, 1, 0)).Warnings, warning =>
            warning.EndsWith("S1 in the base folder and S2 in the new one.", StringComparison.Ordinal)
        );

    [Fact]
    public void Early_stopping_is_a_difference_between_set_ups()
    {
        var early = Sweep() with
        {
            Manifest = Sweep().Manifest with { Campaign = Sweep().Campaign with { EarlyStop = new(20, 0.5) } },
        };
        Assert.Equal(
            new("early stopping", "off", "from 20 s, within 0.5%"),
            Assert.Single(Compare(Sweep(), early).Differences)
        );
    }

    private static CampaignRecord Ordered(bool solo, int first, int second)
    {
        var (one, two) = (Synthetic.Point(Server, 1), Synthetic.Point(Server, 2));
        Point[] points =
        [
            one with
            {
                Drives = [two.Drives[first]],
            },
            two with
            {
                Drives = [two.Drives[first], two.Drives[second]],
            },
            one with
            {
                Id = "solo/" + two.Drives[second].Target.Key,
                Kind = PointKind.Solo,
                Drives = [two.Drives[second]],
            },
        ];
        return Synthetic.Record(
            Server,
            [
                .. points
                    .Take(solo ? 3 : 2)
                    .Select(point =>
                        Synthetic.Run(Server, point, at => point.Drives[at].Target.Key == "S1" ? 500e3 : 300e3)
                    ),
            ]
        );
    }

    private static Comparison Compare(CampaignRecord before, CampaignRecord after, Limits? limits = null) =>
        Comparison.Of(CampaignAnalysis.Of(before), CampaignAnalysis.Of(after), limits ?? Limits.Default);

    private static CampaignRecord Sweep(
        double speed = 1,
        int repeats = 3,
        double kernel = 40,
        Machine? machine = null,
        string? profile = null
    ) =>
        Synthetic.Record(
            machine ?? Server,
            [
                .. from count in Enumerable.Range(1, 2)
                from repeat in Enumerable.Range(1, repeats)
                select Synthetic.Run(
                    Server,
                    Synthetic.Point(machine ?? Server, count, numaProfile: profile),
                    _ => speed * (500_000 + (repeat * 1000)),
                    kernel,
                    repeat: repeat
                ),
            ]
        );
}
