using System.Text.Json;
using NumaIo.Analysis;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using static NumaIo.Tests.Findings.Made;

namespace NumaIo.Tests.Findings;

/// <summary>What the rules must not conclude about drives.</summary>
public class EvidenceTests
{
    private static readonly RunStep[] Linear = [Run([500]), Run(Each(4, 500))];

    [Fact]
    public void One_full_CPU_among_the_pinned_ones_withholds_drive_limited() =>
        Assert.Empty(
            Diagnose([.. Linear.Select(run => run.WithCpu(cpu => cpu.Index == 0 ? cpu with { Kernel = 95 } : cpu))])
        );

    [Fact]
    public void Unpinned_threads_that_spread_a_full_load_over_the_machine_are_not_drive_limited() =>
        Assert.Empty(
            Diagnose([
                .. Linear.Select(run =>
                    run.Unpinned().WithCpu(cpu => cpu with { User = 0, Kernel = 6.25 * run.Drives.Count })
                ),
            ])
        );

    [Fact]
    public void Without_CPU_times_nothing_is_drive_limited() =>
        Assert.Empty(Diagnose([.. Linear.Select(run => run with { Cpu = null })]));

    [Theory]
    [InlineData("cached", "cached-io")]
    [InlineData("cached, limit 500", "cached-io")]
    [InlineData("write-through", "drive-limited")]
    [InlineData("limit 500", null)]
    [InlineData("think time 5", null)]
    [InlineData("varied", null)]
    public void A_cached_or_limited_load_is_not_drive_limited(string variant, string? expected) =>
        Assert.Equal(
            expected,
            Diagnose([
                    .. Linear.Select(run =>
                        Reported(run, values =>
                            values with
                            {
                                Traits = JsonSerializer.Deserialize<Traits>($"\"{variant}\"")!,
                            }
                        )
                    ),
                ])
                .Ids()
                .SingleOrDefault()
        );

    [Theory]
    [InlineData("-g500i", false)]
    [InlineData("-j10", false)]
    [InlineData("--rate_iops=500", false)]
    [InlineData("--rate=,10m", false)]
    [InlineData("--thinktime=50", false)]
    [InlineData("--rate_process=poisson", true)]
    [InlineData("-g0", true)]
    public void An_extra_argument_that_paces_the_load_withholds_drive_limited(string argument, bool fires)
    {
        var record = Synthetic.Record(Server, Linear);
        var paced = record with
        {
            Manifest = record.Manifest with { Campaign = record.Campaign with { ExtraArguments = [argument] } },
        };
        Assert.Equal(fires, paced.Diagnose().Ids().Contains("drive-limited"));
    }

    [Fact]
    public void Drives_under_different_loads_are_not_held_against_each_other()
    {
        Assert.Equal(["slow-drive"], Diagnose(Run([500, 50])).Ids());
        Assert.Empty(Diagnose(Reported(Run([500, 50]), values => values with { BlockSize = null })));
    }

    [Fact]
    public void Imported_files_on_unknown_devices_are_no_shared_bottleneck()
    {
        static IReadOnlyList<Finding> Halved(Func<Target, string?> device) =>
            Diagnose([
                .. new[] { Run([500]), Run(Each(2, 250), kernel: 20) }.Select(run =>
                    Files(run, device) with
                    {
                        Imported = new([], null, null),
                    }
                ),
            ]);
        Assert.Empty(Halved(_ => null));
        Assert.StartsWith(
            "Their ports and nodes are unknown",
            Halved(target => target.Key).One("shared-bottleneck").Cause
        );
    }

    [Fact]
    public void One_sweep_on_one_device_leaves_the_others_their_diagnosis_and_headline()
    {
        var files = Files(Reported(Run(Each(2, 5), kernel: 95), values => values with { BlockSize = 65536 }), _ =>
            "D:"
        );
        var mixed = Synthetic.Record(Server, [files, .. Linear]);

        Assert.Equal(["drive-limited", "shared-device", "cpu-saturated"], mixed.Diagnose().Ids());
        Assert.Equal([files.Point.Id], mixed.Diagnose().One("shared-device").Points);
        Assert.Contains("100% of linear scaling", Headline.Of(CampaignAnalysis.Of(mixed)));
        Assert.Contains("Scaling is linear", Headline.Of(CampaignAnalysis.Of(mixed)));
    }

    private static RunStep Reported(RunStep run, Func<WorkloadValues, WorkloadValues> change) =>
        run with
        {
            Point = run.Point with
            {
                Id = "told/" + run.Point.Id,
                Workload = Workload.From("told", change(run.Point.Workload.Known)),
            },
        };

    private static RunStep Files(RunStep run, Func<Target, string?> device) =>
        run.WithPlacement(drive =>
            drive with
            {
                Target = new()
                {
                    Kind = TargetKind.File,
                    Path = drive.Target.Key + ".dat",
                    Device = device(drive.Target),
                },
            }
        );
}
