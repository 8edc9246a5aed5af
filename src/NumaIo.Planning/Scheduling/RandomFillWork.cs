using NumaIo.Analysis.Preconditioning;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Planning.Scheduling;

/// <summary>A chunk of the random fill.</summary>
public sealed record RandomFillWork(int BlockSize, IReadOnlyList<RandomFillDrive> Drives) : Work
{
    /// <summary>The most writing that a kill can lose from the count.</summary>
    public const int LongestSeconds = 300;

    // A shorter chunk may have met one pause of the drive.
    private const int SecondsToGiveUp = 60;

    /// <summary>Which of the campaign's random fills this is, from 1.</summary>
    public required int Fill { get; init; }

    /// <summary>Whether some drive has dropped out of it.</summary>
    public bool OthersFailed { get; init; }

    /// <summary>Only writes, unpaced, deep and over the whole drive: a workload's own load could take years.</summary>
    public Workload Workload =>
        new()
        {
            Name = "random-fill",
            Pattern = AccessPattern.Random,
            BlockSize = BlockSize,
            WritePercent = 100,
            Threads = 4,
            QueueDepth = 32,
        };

    public override string Describe() =>
        $"preconditioning: writing {Display.Count(Drives.Count, Drives[0].Target.Noun)} at random, "
        + $"{Display.Percent(Math.Floor(Drives.Min(drive => drive.Percent)))} done, about {Display.Time(Drives.Max(drive => drive.SecondsLeft))} more";

    /// <summary>Credits each drive with what the engine counted, and gives up on one that would never get there.</summary>
    public RandomFillStep StepOf(IReadOnlyList<DriveResult> results)
    {
        var parts = Drives.Zip(results, PartOf).ToList();
        return new()
        {
            Fill = Fill,
            BlockSize = BlockSize,
            Drives = parts,
            Finished = !OthersFailed && Drives.Zip(parts).All(pair => pair.Second.Bytes >= pair.First.BytesLeft),
        };
    }

    private RandomFillPart PartOf(RandomFillDrive drive, DriveResult result)
    {
        if (result.Measurement is not { } measured)
        {
            return new(result.Key, 0, Failure: result.Failure);
        }

        var rate = measured.Iops * BlockSize;
        var bytes = DriveWrites.BytesOf(Workload, measured.Iops, writeIops: null, measured.Seconds ?? Seconds);
        var hopeless = Seconds >= SecondsToGiveUp && (bytes == 0 || drive.BytesLeft > rate * RandomFillDrive.Year);
        var failure = hopeless
            ? $"The random fill wrote {Display.Number(bytes)} bytes in {Display.Time(Seconds)}, and would take over a year."
            : null;
        return new(result.Key, bytes, rate, failure);
    }
}

/// <summary>One drive that has yet to have enough random writes.</summary>
/// <param name="BytesPerSecond">Measured, or else rated, or else assumed.</param>
public sealed record RandomFillDrive(Target Target, long WantedBytes, long WrittenBytes, double BytesPerSecond)
{
    public const double Year = 365 * 24 * 3600;

    public long BytesLeft => WantedBytes - WrittenBytes;

    public double Percent => 100.0 * WrittenBytes / WantedBytes;

    public double SecondsLeft => Math.Min(Year, Math.Ceiling(BytesLeft / BytesPerSecond));
}
