using NumaIo.Analysis.Rules;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using static NumaIo.Tests.Findings.Made;

namespace NumaIo.Tests.Findings;

/// <summary>8 GT/s x4 carries 3.938 GB/s, or 961.5K blocks of 4 KiB.</summary>
public class LinkFindingsTests
{
    [Theory]
    [InlineData(760, null)]
    [InlineData(780, "link-saturated")]
    [InlineData(955, "link-saturated")]
    [InlineData(970, "implausible")]
    public void A_full_link_is_a_limit_and_more_than_that_is_implausible(double thousands, string? expected) =>
        Assert.Equal(expected, Diagnose(Run([thousands])).Ids().SingleOrDefault());

    [Fact]
    public void Reads_and_writes_use_lanes_of_their_own()
    {
        var mixed = Synthetic.Point(Server, 1, Synthetic.RandomRead with { WritePercent = 50 });
        Assert.DoesNotContain(Diagnose(Synthetic.Run(Server, mixed, _ => 1200e3)).Ids(), id =>
            id is "implausible" or "link-saturated"
        );
    }

    [Fact]
    public void Healthy_drives_that_fill_their_links_get_no_warning()
    {
        var finding = Assert.Single(Diagnose(Run([850]), Run(Each(4, 850))));
        Assert.Equal(("link-saturated", Severity.Info), (finding.Id, finding.Severity));
    }

    [Fact]
    public void A_narrow_link_is_blamed_on_the_link_and_only_where_its_drive_ran()
    {
        var machine = Server.WithDrives(drive =>
            drive.Serial == "S3" ? drive with { Pcie = drive.Pcie! with { Width = 1 } } : drive
        );
        RunStep[] runs = [Run([500]), Run([500, 500, 210, 500])];

        var findings = machine.Diagnose(runs);

        Assert.Equal(["link-degraded", "link-saturated"], findings.Ids());
        Assert.All(findings, finding =>
            Assert.Equal(
                (Severity.Warning, "S3", runs[1].Point.Id),
                (finding.Severity, finding.Drives.Single(), finding.Points.Single())
            )
        );
        Assert.Contains("S3 at 8 GT/s x1 (can do 8 GT/s x4)", findings[0].Seen);
        Assert.Empty(machine.Diagnose(runs[0]));
    }

    [Fact]
    public void A_slow_link_at_its_best_is_not_degraded_and_an_unknown_one_proves_nothing()
    {
        Assert.Empty(
            Server
                .WithDrives(drive =>
                    drive with
                    {
                        Pcie = new()
                        {
                            Speed = 2.5,
                            Width = 1,
                            MaxSpeed = 2.5,
                            MaxWidth = 1,
                        },
                    }
                )
                .Diagnose(Run([0.3]))
        );
        Assert.Empty(Server.WithDrives(drive => drive with { Pcie = new() }).Diagnose(Run([6000])));
    }

    [Fact]
    public void Files_on_one_drive_are_added_up_against_its_link()
    {
        var run = Run([600, 600])
            .WithPlacement(file =>
                file with
                {
                    Target = new()
                    {
                        Kind = TargetKind.File,
                        Path = file.Target.Key,
                        Device = "#1",
                    },
                }
            );
        Assert.Equal(2, Diagnose(run).One("implausible").Drives.Count);
    }
}
