using NumaIo.Model.Campaigns;
using NumaIo.Model.Results;

namespace NumaIo.Analysis.Preconditioning;

/// <summary>What the committed steps are known to have written on one drive. The flash keeps its state through a kill or a restart, and so do these counts.</summary>
public sealed record DriveWrites(Campaign Campaign, string Key)
{
    /// <summary>By fills, random fills and rounds.</summary>
    public long PreconditioningBytes { get; private init; }

    /// <summary>At random over the whole drive, since the last fill or sequential write, which puts the flash back in order.</summary>
    public long RandomBytes { get; private init; }

    /// <summary>The latest rate that a random fill measured.</summary>
    public double? BytesPerSecond { get; private init; }

    /// <summary>Why the latest part of the random fill failed.</summary>
    public string? Failure { get; private init; }

    public static DriveWrites Of(Campaign campaign, string key, IEnumerable<Step> steps) =>
        steps.Aggregate(new DriveWrites(campaign, key), (writes, step) => writes.After(step));

    /// <param name="writeIops">Null when the engine did not tell reads from writes.</param>
    public static long BytesOf(Workload workload, double iops, double? writeIops, double seconds) =>
        (long)Math.Round((writeIops ?? iops * workload.WritePercent / 100) * seconds) * workload.BlockSize;

    /// <summary>By all its streams, each in its own blocks. Null when the drive was not measured.</summary>
    public static long? BytesOf(Workload workload, DriveResult drive) =>
        drive.Measurement is { Seconds: { } seconds } measured
            ? workload
                .PerStream()
                .Zip(drive.Streams ?? [measured], (stream, own) => BytesOf(stream, own.Iops, own.WriteIops, seconds))
                .Sum()
            : null;

    public DriveWrites Refilled() => this with { RandomBytes = 0, Failure = null };

    public DriveWrites After(Step step) =>
        step switch
        {
            FillStep fill when fill.Drives.FirstOrDefault(part => part.Key == Key) is { } part => Refilled() with
            {
                PreconditioningBytes = PreconditioningBytes + part.To - part.From,
            },
            RandomFillStep fill when fill.Drives.FirstOrDefault(part => part.Key == Key) is { } part => After(part),
            RoundStep { Workload.Writes: true } round => After(round),
            RunStep { Point.Workload.Writes: true } run => After(run),
            _ => this,
        };

    public DriveWrites After(RandomFillPart part) =>
        this with
        {
            PreconditioningBytes = PreconditioningBytes + part.Bytes,
            RandomBytes = RandomBytes + part.Bytes,
            BytesPerSecond = part.BytesPerSecond ?? BytesPerSecond,
            Failure = part.Failure,
        };

    private DriveWrites After(RoundStep round)
    {
        if (round.Drives.FirstOrDefault(drive => drive.Key == Key) is not { } result)
        {
            return this;
        }

        // A round of format 1 holds only its IOPS.
        var seconds = Campaign.Precondition?.RoundSeconds ?? Campaign.DurationSeconds;
        var bytes = result.WrittenBytes ?? BytesOf(round.Workload, result.Iops ?? 0, writeIops: null, seconds);
        return After(round.Workload, bytes) with { PreconditioningBytes = PreconditioningBytes + bytes };
    }

    private DriveWrites After(RunStep run)
    {
        if (run.Drives.FirstOrDefault(drive => drive.Key == Key) is not { } result)
        {
            return this;
        }

        var workload = run.Point.Workload;
        return After(workload, BytesOf(workload, result) ?? 0);
    }

    private DriveWrites After(Workload workload, long bytes) =>
        Access.Of(workload) switch
        {
            { Scatters: false } => Refilled(),
            { WrittenSpan: null, Mix: null } => this with { RandomBytes = RandomBytes + bytes },
            _ => this,
        };
}
