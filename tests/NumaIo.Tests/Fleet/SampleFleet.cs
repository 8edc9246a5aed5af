using NumaIo.Analysis;
using NumaIo.Analysis.Fleet;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;

namespace NumaIo.Tests.Fleet;

/// <summary>Made-up servers of 8 drives, each near 500K IOPS at counts of 1, 2, 4 and 8, with 2% of noise.</summary>
internal static class SampleFleet
{
    /// <param name="speed">A factor, by the drive's position and the repeat.</param>
    public static Server Server(int number, Func<int, int, double>? speed = null, Func<Machine, Machine>? change = null, Func<RunStep, RunStep>? alter = null)
    {
        var machine = Synthetic.Machine();
        machine = machine with
        {
            Host = machine.Host with { Name = $"lab-{number:00}", BiosVersion = "2.4" },
            Drives = [.. machine.Drives.Select(drive => drive with { Serial = $"N{number}{drive.Serial}" })],
        };
        machine = change?.Invoke(machine) ?? machine;
        var noise = new Random(number);
        int[] counts = [1, 2, 4, 8];
        var runs =
            from repeat in Enumerable.Range(1, 3)
            from count in counts
            let run = Synthetic.Run(
                machine, Synthetic.Point(machine, count), position => 500e3 * (speed?.Invoke(position, repeat) ?? 1) * (0.98 + (0.04 * noise.NextDouble())), repeat: repeat)
            select alter?.Invoke(run) ?? run;
        return new($"/results/{number}", CampaignAnalysis.Of(Synthetic.Record(machine, [.. runs])));
    }

    public static Server Slow(int number, double factor) => Server(number, (_, _) => factor);

    public static FleetAnalysis Of(int healthy, params Server[] others) => new([.. Enumerable.Range(1, healthy).Select(number => Server(number)), .. others]);

    /// <summary>Beside the healthy: a slow server on an old BIOS, a slow drive, an unfinished campaign and a missing folder.</summary>
    public static FleetAnalysis Troubled(int healthy)
    {
        var unfinished = Server(92);
        return Of(
            healthy,
            Server(90, (_, _) => 0.7, machine => machine with { Host = machine.Host with { BiosVersion = "1.9" } }),
            Server(91, (position, _) => position == 5 ? 0.6 : 1),
            unfinished with { Analysis = CampaignAnalysis.Of(unfinished.Analysis!.Record with { State = CampaignState.Interrupted }) },
            new("/results/lab-93", null, "There is no folder /results/lab-93."));
    }
}
