using NumaIo.Analysis.Preconditioning;
using NumaIo.Engines;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Points;
using NumaIo.Model.Results;
using NumaIo.Planning.Scheduling;

namespace NumaIo.Runner.Steps;

/// <summary>Writes one chunk of the fill on every drive that needs it, and commits what each is known to have covered.</summary>
internal static class Fill
{
    private static readonly Workload Sequential = new()
    {
        Name = "fill",
        Pattern = AccessPattern.Sequential,
        BlockSize = FillProgress.BlockBytes,
        WritePercent = 100,
        Threads = 1,
        QueueDepth = 16,
    };

    public static void Run(RunContext context, FillWork work, CancellationToken cancel)
    {
        var startedAt = DateTimeOffset.UtcNow;
        var load = LoadOf(work, context.Engine.Kind);
        var outcome = PreconditionLaunch.Run(context, load, cancel);
        var parts = work
            .Pieces.Zip(outcome.Drives, (piece, result) => PartOf(context.Engine, load, piece, result))
            .ToList();
        outcome = PreconditionLaunch.Failing(outcome, parts.ConvertAll(part => part.Failure));
        var finished =
            outcome.Failure is null
            && !work.OthersFailed
            && work.Progress.Zip(parts).All(drive => drive.First.After(drive.Second).IsComplete);
        PreconditionLaunch.Commit(
            context,
            new FillStep
            {
                StartedAt = startedAt,
                Fill = work.Fill,
                Finished = finished,
                Seed = load.Seed,
                Drives = parts,
            },
            load,
            outcome
        );
        PreconditionLaunch.SayRate(context, parts.ConvertAll(part => part.BytesPerSecond));
    }

    // The campaign's extra arguments are left out, since they can narrow the range. fio ends by itself at the end of one.
    internal static Load LoadOf(FillWork work, EngineKind engine) =>
        new()
        {
            Workload = Sequential,
            Drives = [.. work.Pieces.Select(piece => new PlacedTarget(piece.Target, [], Locality.Unknown))],
            Extents = [.. work.Pieces.Select(piece => new Extent(piece.From, piece.To) { Plain = piece.IsFirstBlock })],
            WarmupSeconds = 0,
            DurationSeconds = engine == EngineKind.Fio ? FillWork.LongestSeconds : (int)work.Seconds,
            Seed = Random.Shared.Next(Load.SeedLimit),
        };

    internal static FillPart PartOf(IEngine engine, Load load, FillPiece piece, DriveResult result)
    {
        var part = new FillPart(
            result.Key,
            piece.Target.SizeBytes!.Value,
            piece.Pass,
            piece.From,
            piece.From,
            Failure: result.Failure
        );
        if (result.Measurement is not { Seconds: { } seconds } measured)
        {
            return part;
        }

        var blocks = (long)Math.Round(measured.Iops * seconds);
        var covered = engine.BlocksCovered(load, blocks) * FillProgress.BlockBytes;

        // A piece can begin with a block that was already written, which must not pass for progress.
        var to = covered < FillProgress.SmallestPieceBytes ? piece.From : Math.Min(piece.To, piece.From + covered);
        return part with
        {
            To = to,

            // The two blocks of the smallest piece say nothing of the rate.
            BytesPerSecond = blocks <= 2 && to == piece.To ? null : measured.Iops * FillProgress.BlockBytes,
            Failure =
                to == piece.From && load.DurationSeconds == FillWork.LongestSeconds
                    ? $"The fill made no progress in {load.DurationSeconds} s."
                    : null,
        };
    }
}
