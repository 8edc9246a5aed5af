using NumaIo.Analysis.Preconditioning;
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

    private readonly Machine _machine;

    /// <param name="flash">The two drives, for a test of what happens inside them.</param>
    public Rehearsal(Campaign campaign, params SimulatedFlash[] flash)
    {
        Flash = flash.Select((drive, position) => ($"S{position + 1}", drive)).ToDictionary();
        _machine = Synthetic
            .Machine(drives: 2)
            .WithDrives(drive =>
                drive with
                {
                    CapacityBytes = Flash.GetValueOrDefault(drive.Serial!)?.Capacity ?? Capacity,
                }
            );
        Situation = new(campaign, _machine, campaign.On(_machine, "nps1"));
    }

    public Dictionary<string, SimulatedFlash> Flash { get; }

    /// <summary>By each simulated drive's own count, at the start of each of its rounds of random writes.</summary>
    public List<double> PassesBeforeRounds { get; } = [];

    public Func<Target, PurgeStep> Purge { get; init; } = target => new() { Key = target.Key };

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
                        PurgeStep => "purge",
                        RandomFillStep => "random fill",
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
                stretches.Select(stretch =>
                    stretch.What.Contains(" of ") ? $"{stretch.Count} {stretch.What}" : stretch.What
                )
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
            Assert.True(Situation.Recent.Count < 1000, "The schedule does not end.");
            Situation = Situation with { Recent = [.. Situation.Recent, StepOf(next)] };
        }

        return this;
    }

    private FillPart PartOf(FillPiece piece)
    {
        var part = new FillPart(piece.Target.Key, piece.Target.SizeBytes!.Value, piece.Pass, piece.From, piece.From);
        if (part.Key == FailsToFill)
        {
            return part with { Failure = "I/O error" };
        }

        if (Flash.TryGetValue(part.Key, out var flash))
        {
            flash.Fill();
            return part with { To = piece.To, BytesPerSecond = 1e10 };
        }

        return part with
        {
            To = Math.Min(piece.To, piece.From + (400 << 20)),
            BytesPerSecond = 1e7,
        };
    }

    private RoundResult ResultOf(RoundWork round, string key, int number)
    {
        var flash = Flash.GetValueOrDefault(key);
        if (flash is not null && Access.Of(round.Workload).Scatters)
        {
            PassesBeforeRounds.Add(flash.Passes);
        }

        return (flash?.Load(round.Workload, round.Seconds) ?? Iops(key, number)) is { } iops
            ? new(key, number, iops) { WrittenBytes = DriveWrites.BytesOf(round.Workload, iops, null, round.Seconds) }
            : new(key, number, null, "I/O error");
    }

    private Step StepOf(Work work)
    {
        switch (work)
        {
            case PurgeWork purge:
                return Purge(purge.Target);
            case FillWork fill:
                return new FillStep { Fill = fill.Fill, Drives = [.. fill.Pieces.Select(PartOf)] };
            case RandomFillWork fill:
                DriveResult Written(string key) =>
                    new(
                        key,
                        new() { Iops = Flash.GetValueOrDefault(key)?.Load(fill.Workload, fill.Seconds) ?? 50_000 }
                    );
                return fill.StepOf([.. fill.Drives.Select(drive => Written(drive.Target.Key))]);
            case RoundWork round:
                var results = round.Drives.Zip(round.Rounds, (drive, number) =>
                    ResultOf(round, drive.Target.Key, number)
                );
                return new RoundStep { Workload = round.Workload, Drives = [.. results] };
            default:
                var measure = (MeasureWork)work;
                var run = Synthetic.Run(_machine, measure.Point, _ => 1000, repeat: measure.Repeat) with
                {
                    Purpose = measure.Purpose,
                    Part = measure.Part is { } part ? new(part.Number, measure.Timing!.Value.Duration, null) : null,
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
