using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Model.Results;
using NumaIo.Planning.Scheduling;

namespace NumaIo.Tests.Scheduling;

public class FileMovesTests
{
    [Theory]
    [InlineData("/b/2.dat", "#2", "S2", "first", true)]
    [InlineData("/a/1.dat", "#1", "S2", "second", true)]
    [InlineData("/b/2.dat", "#2", "S1", "second", false)]
    [InlineData("/b/2.dat", "#2", null, "second", true)]
    [InlineData("/a/1.dat", "#2", null, "first", true)]
    [InlineData("/a/1.dat", "#2", null, "second", false)]
    [InlineData("/b/2.dat", "#1", null, "first", false)]
    public void Scratch_files_may_move_only_within_their_device(string path, string device, string? serial, string bootId, bool refused)
    {
        var machine = Synthetic.Machine(drives: 1);
        machine = machine with { Host = machine.Host with { BootId = "first" } };
        var file = new Target { Kind = TargetKind.Scratch, Path = "/a/1.dat", Device = "#1" };
        var record = Synthetic.Record(machine, Synthetic.Run(machine, Synthetic.Point(machine, 1) with { Drives = [new(file, [], Locality.Unknown)] }, _ => 1000));
        record = record with { Manifest = new() { Campaign = record.Campaign with { Targets = new() { ScratchFiles = 1 } } } };
        var now = new Boot { Machine = machine with { Host = machine.Host with { BootId = bootId }, Drives = [new() { Path = device, Serial = serial }] } };

        var moves = FileMoves.Since(record, now, [file with { Path = path, Device = device }]);

        Assert.Equal(refused ? 1 : 0, moves.Count);
        Assert.All(moves, move => Assert.Contains($"were in /a/ on S1 and would now be in {path[..3]} on {serial ?? device}", move));
    }
}
