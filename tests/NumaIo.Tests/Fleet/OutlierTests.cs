using NumaIo.Analysis.Fleet;
using NumaIo.Model.Machines;
using NumaIo.Model.Metrics;
using static NumaIo.Tests.Fleet.SampleFleet;

namespace NumaIo.Tests.Fleet;

public class OutlierTests
{
    [Theory]
    [InlineData(3)]
    [InlineData(30)]
    public void A_healthy_fleet_has_no_outlier_and_no_doubt(int servers)
    {
        var fleet = Of(servers);

        Assert.Empty(fleet.Outliers);
        Assert.Empty(fleet.Notes);
        Assert.Empty(fleet.Differences);
        Assert.EndsWith("No single server stands apart. No single drive stands apart.", fleet.Summary);
    }

    [Theory]
    [InlineData(2, 0.7)]
    [InlineData(29, 0.87)]
    [InlineData(4, 1.3)]
    public void An_odd_server_is_named_once_and_its_drives_are_not(int healthy, double factor)
    {
        var odd = Assert.Single(Of(healthy, Slow(90, factor)).Outliers);

        Assert.Equal(
            ("server", "lab-90", healthy + 1, 4),
            (odd.Kind, odd.Peer.Name, odd.Peers.Members.Count, odd.Points.Count)
        );
        Assert.Equal(factor - 1, odd.Change, tolerance: 0.025);
    }

    [Theory]
    [InlineData(0, 0)]
    [InlineData(1, 1)]
    [InlineData(5, 0)]
    [InlineData(5, 7)]
    public void A_slow_drive_is_named_and_its_server_is_not(int healthy, int slow)
    {
        var odd = Assert.Single(Of(healthy, Server(90, (position, _) => position == slow ? 0.5 : 1)).Outliers);

        Assert.Equal(("drive", $"N90S{slow + 1} in lab-90"), (odd.Kind, odd.Peer.Name));
        Assert.Equal(-0.5, odd.Change, tolerance: 0.02);
    }

    [Fact]
    public void A_slow_drive_in_a_slow_server_is_named_beside_it() =>
        Assert.Equal(
            ["lab-90", "N90S4 in lab-90"],
            Of(5, Server(90, (position, _) => position == 3 ? 0.3 : 0.7)).Outliers.Select(odd => odd.Peer.Name)
        );

    [Fact]
    public void Several_slow_servers_do_not_hide_each_other() =>
        Assert.Equal(
            ["lab-90", "lab-91", "lab-92"],
            Of(5, Slow(90, 0.2), Slow(91, 0.5), Slow(92, 0.8)).Outliers.Select(odd => odd.Peer.Name)
        );

    [Fact]
    public void A_small_gap_is_no_outlier_however_alike_the_rest_are() => Assert.Empty(Of(20, Slow(90, 0.93)).Outliers);

    [Fact]
    public void One_bad_repeat_makes_a_note_and_no_outlier()
    {
        var fleet = Of(5, Server(90, (_, repeat) => repeat == 2 ? 0.4 : 1.03));

        Assert.DoesNotContain(fleet.Outliers, odd => odd.Peers.Metric == MetricTable.Iops);
        Assert.Contains("lab-90", string.Concat(fleet.Notes.Concat(fleet.Outliers.Select(odd => odd.Message))));
    }

    [Fact]
    public void A_long_tail_at_ordinary_IOPS_is_named()
    {
        var tail = Server(90, alter: run =>
            run with
            {
                Drives =
                [
                    .. run.Drives.Select(drive =>
                        drive.Key == "N90S3"
                            ? drive with
                            {
                                Measurement = drive.Measurement! with { P99LatencyMs = 9 },
                            }
                            : drive
                    ),
                ],
            }
        );

        var odd = Assert.Single(Of(4, tail).Outliers);

        Assert.Equal(("N90S3 in lab-90", MetricTable.P99, 9), (odd.Peer.Name, odd.Peers.Metric, odd.Peer.Value.Mean));
    }

    [Fact]
    public void Of_two_servers_that_differ_neither_is_blamed()
    {
        var fleet = Of(1, Slow(90, 0.7));

        Assert.Empty(fleet.Outliers);
        Assert.Contains("It takes 3 matching servers", fleet.Summary);
        Assert.Contains(fleet.Notes, note =>
            note.Contains("lab-90 gave 3")
            && note.Contains("fewer IOPS than lab-01")
            && note.Contains("Two are too few")
        );
    }

    [Fact]
    public void A_fleet_split_in_half_is_not_called_healthy()
    {
        var fleet = Of(2, Slow(90, 0.6), Slow(91, 0.6));

        Assert.Empty(fleet.Outliers);
        Assert.Contains(fleet.Notes, note => note.StartsWith("Matching servers differ", StringComparison.Ordinal));
    }

    [Fact]
    public void A_slower_drive_model_is_not_compared_with_a_faster_one()
    {
        var fleet = Of(
            4,
            Server(
                90,
                (_, _) => 0.5,
                machine => machine with { Drives = [.. machine.Drives.Select(drive => drive with { Model = "Older" })] }
            )
        );

        Assert.Empty(fleet.Outliers);
        Assert.StartsWith("Not judged against other servers: lab-90.", Assert.Single(fleet.Notes));
        Assert.Equal(["Drive model is Older (most have Synthetic NVMe)"], fleet.DeparturesOf(fleet.Servers[^1]));
    }

    [Fact]
    public void Folders_of_one_host_name_are_kept_apart()
    {
        static Machine Twin(Machine machine) => machine with { Host = machine.Host with { Name = "twin" } };

        var fleet = Of(
            1,
            Server(2, change: Twin) with
            {
                Folder = @"C:\monday\run",
            },
            Server(3, (_, _) => 0.5, Twin) with
            {
                Folder = @"C:\tuesday\run",
            },
            new("/lost/lab-01", null, "Missing.")
        );

        Assert.Equal(
            ["lab-01 (1)", "twin (monday/run)", "twin (tuesday/run)", "lab-01"],
            fleet.Servers.Select(server => server.Name)
        );
        Assert.Equal("twin (tuesday/run)", Assert.Single(fleet.Outliers).Peer.Name);
    }
}
