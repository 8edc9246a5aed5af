using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Planning.Scheduling;
using NumaIo.Tests.Planning;

namespace NumaIo.Tests.Preconditioning;

/// <summary>Carries out a schedule on synthetic drives, with no engine.</summary>
internal sealed class Rehearsal
{
    public const long Capacity = (1 << 30) + 4096;

    private readonly Machine _machine = Synthetic
        .Machine(drives: 2)
        .WithDrives(drive => drive with { CapacityBytes = Capacity });

    public Rehearsal(Campaign campaign) => Situation = new(campaign, _machine, campaign.On(_machine, "nps1"));

    public Situation Situation { get; set; }

    /// <summary>By serial and round. Null fails the drive.</summary>
    public Func<string, int, double?> Iops { get; set; } = (_, _) => 1000;

    public string? FailsToFill { get; set; }

    public IEnumerable<RunStep> Runs => Situation.Recent.OfType<RunStep>();

    /// <summary>What this command has done, such as "fill, 5 rounds of w, 2 runs of w".</summary>
    public string Story
    {
        get
        {
            List<(string What, int Count)> stretches = [];
            foreach (
                var what in Situation.Recent.Select(step =>
                    step switch
                    {
                        RunStep { Purpose: RunPurpose.Trace } run => $"traces of {run.Point.Workload.Name}",
                        RunStep run => $"runs of {run.Point.Workload.Name}",
                        RoundStep round => $"rounds of {round.Workload.Name}",
                        _ => "fill",
                    }
                )
            )
            {
                var same = stretches.Count > 0 && stretches[^1].What == what;
                stretches = same ? [.. stretches[..^1], (what, stretches[^1].Count + 1)] : [.. stretches, (what, 1)];
            }

            return string.Join(
                ", ",
                stretches.Select(stretch => stretch.What == "fill" ? "fill" : $"{stretch.Count} {stretch.What}")
            );
        }
    }

    public CampaignRecord Record =>
        Synthetic.Record(_machine, [.. Situation.History]) with
        {
            Manifest = new() { Campaign = Situation.Campaign },
        };

    public Rehearsal Restart(string profile = "nps1")
    {
        Situation = Situation with
        {
            Earlier = [.. Situation.History],
            Recent = [],
            Plan = Situation.Campaign.On(_machine, profile),
        };
        return this;
    }

    public Rehearsal Go(Func<Situation, bool>? until = null)
    {
        while (until?.Invoke(Situation) != true && Schedule.Remaining(Situation) is [var next, ..])
        {
            Assert.True(Situation.Recent.Count < 200, "The schedule does not end.");
            Situation = Situation with { Recent = [.. Situation.Recent, StepOf(next)] };
        }

        return this;
    }

    private Step StepOf(Work work)
    {
        switch (work)
        {
            case FillWork fill:
                var parts = fill.Pieces.Select(piece =>
                    piece.Target.Key == FailsToFill
                        ? new FillPart(
                            piece.Target.Key,
                            Capacity,
                            piece.Pass,
                            piece.From,
                            piece.From,
                            Failure: "I/O error"
                        )
                        : new(
                            piece.Target.Key,
                            Capacity,
                            piece.Pass,
                            piece.From,
                            Math.Min(piece.To, piece.From + (400 << 20)),
                            1e7
                        )
                );
                return new FillStep { Fill = fill.Fill, Drives = [.. parts] };
            case RoundWork round:
                var results = round.Drives.Zip(round.Rounds, (drive, number) =>
                    new RoundResult(
                        drive.Target.Key,
                        number,
                        Iops(drive.Target.Key, number),
                        Iops(drive.Target.Key, number) is null ? "I/O error" : null
                    )
                );
                return new RoundStep { Workload = round.Workload, Drives = [.. results] };
            default:
                var measure = (MeasureWork)work;
                var run = Synthetic.Run(_machine, measure.Point, _ => 1000, repeat: measure.Repeat) with
                {
                    Purpose = measure.Purpose,
                };
                return run with
                {
                    Drives =
                    [
                        .. run.Drives.Zip(DriveStates.Of(Situation, measure.Point), (drive, state) =>
                            drive with
                            {
                                State = state,
                            }
                        ),
                    ],
                };
        }
    }
}
