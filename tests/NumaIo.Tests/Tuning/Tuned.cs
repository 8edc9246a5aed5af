using NumaIo.Analysis.Tuning;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Model.Results;
using NumaIo.Planning.Scheduling;
using NumaIo.Tests.Planning;

namespace NumaIo.Tests.Tuning;

/// <summary>Carries out the product's own schedule on a simulated drive.</summary>
internal sealed class Tuned(Situation start, SimulatedDrive drive)
{
    public Situation Situation { get; set; } = start;

    public Func<Point, bool> Fails { get; set; } = _ => false;

    public int Runs => Situation.History.OfType<RunStep>().Count();

    public CampaignRecord Record =>
        Synthetic.Record(Situation.Machine, [.. Situation.History]) with
        {
            Manifest = new() { Campaign = Situation.Campaign },
        };

    public TuningResult Result => TuningResult.Of(Record).Single();

    public static Situation Start(TuningOverrides? flags = null, Machine? machine = null)
    {
        machine ??= Synthetic.Machine(cores: 16, nodes: 1, drives: 1);
        List<string> problems = [];
        var campaign = (flags ?? new()).Apply(Plans.Campaign(), problems);
        Assert.Empty(problems);
        return new(campaign, machine, campaign.On(machine));
    }

    public Tuned Go(Func<Step, bool>? until = null)
    {
        while (Schedule.Remaining(Situation) is [var next, ..])
        {
            var step = next is DecisionWork decision ? decision.Decision : Run((MeasureWork)next);
            Situation = Situation with { Recent = [.. Situation.Recent, step] };
            Assert.True(Situation.Recent.Count < 500, "The search does not end.");
            if (until?.Invoke(step) == true)
            {
                break;
            }
        }

        return this;
    }

    private RunStep Run(MeasureWork work)
    {
        var (threads, depth) = (work.Point.Workload.Threads, work.Point.Workload.QueueDepth);
        DriveResult Measured(PlacedTarget placed) =>
            new(
                placed.Target.Key,
                new()
                {
                    Iops = drive.Noisy(drive.Iops(threads, depth)),
                    P99LatencyMs = drive.Noisy(drive.P99Ms(threads, depth)),
                }
            );
        return new()
        {
            Boot = 1,
            Point = work.Point,
            Purpose = work.Purpose,
            Repeat = work.Repeat,
            Drives = [.. work.Point.Drives.Select(Measured)],
            Failure = Fails(work.Point) ? "Synthetic failure." : null,
        };
    }
}
