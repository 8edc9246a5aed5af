using NumaIo.Model.Machines;
using NumaIo.Model.Results;

namespace NumaIo.Analysis.Preconditioning;

/// <summary>What is left to write of one pass over one drive, up to the next change of range.</summary>
/// <param name="Pass">From 1.</param>
public sealed record FillPiece(Target Target, int Pass, long From, long To)
{
    /// <summary>Whether it starts where a partition table would be.</summary>
    public bool IsFirstBlock => Target.Kind == TargetKind.Raw && From == 0;
}

/// <summary>How far one drive's fill has come. Only bytes that join up with those before them count, so a lost step leaves no gap.</summary>
public sealed record FillProgress(long SizeBytes)
{
    public const int Passes = 2;
    public const int BlockBytes = 128 << 10;

    /// <summary>DiskSpd 2.0.21a refuses a range of one block.</summary>
    public const int SmallestPieceBytes = 2 * BlockBytes;

    /// <summary>So that no later piece reaches back into the first.</summary>
    public const int SmallestTargetBytes = 2 * SmallestPieceBytes;

    /// <summary>For the estimate, until a drive has shown its own rate.</summary>
    public const long AssumedBytesPerSecond = 2_000_000_000;

    /// <summary>Over all passes.</summary>
    public long CoveredBytes { get; private init; }

    /// <summary>The latest rate that was measured.</summary>
    public double? BytesPerSecond { get; private init; }

    /// <summary>Why the latest part failed.</summary>
    public string? Failure { get; private init; }

    /// <summary>Whether the latest part covered nothing.</summary>
    public bool Stalled { get; private init; }

    /// <summary>Whether random writes have followed the fill's start.</summary>
    public bool Scattered { get; private init; }

    public long BytesLeft => (Passes * SizeBytes) - CoveredBytes;

    public bool IsComplete => SizeBytes > 0 && BytesLeft == 0;

    public double Percent => 100.0 * CoveredBytes / Math.Max(1, Passes * SizeBytes);

    public static FillProgress Of(string key, long sizeBytes, IEnumerable<Step> steps) => steps.Aggregate(new FillProgress(sizeBytes), (progress, step) => step switch
    {
        FillStep fill when fill.Drives.FirstOrDefault(part => part.Key == key && part.SizeBytes == sizeBytes) is { } part => progress.After(part),
        RandomFillStep fill when fill.Drives.Any(part => part.Key == key) => progress with { Scattered = true },
        RoundStep round when Access.Of(round.Workload).Scatters && round.Drives.Any(drive => drive.Key == key) => progress with { Scattered = true },
        RunStep run when Access.Of(run.Point.Workload).Scatters && run.Drives.Any(drive => drive.Key == key) => progress with { Scattered = true },
        _ => progress,
    });

    public FillProgress Restarted() => this with { CoveredBytes = 0, Scattered = false };

    public FillProgress After(FillPart part)
    {
        var passStart = (part.Pass - 1) * SizeBytes;
        var before = passStart + part.From == 0 ? Restarted() : this;
        return before with
        {
            CoveredBytes = passStart + part.From <= before.CoveredBytes ? Math.Max(before.CoveredBytes, passStart + part.To) : before.CoveredBytes,
            BytesPerSecond = part.BytesPerSecond ?? BytesPerSecond,
            Failure = part.Failure,
            Stalled = part.To == part.From && part.BytesPerSecond is not null,
        };
    }

    /// <summary>A pass is the start of a raw drive, then all whole blocks, then a piece that ends on the last byte if any are left over.</summary>
    public FillPiece Next(Target target)
    {
        var (pass, offset) = ((int)(CoveredBytes / SizeBytes) + 1, CoveredBytes % SizeBytes);
        var wholeBlocks = SizeBytes - (SizeBytes % BlockBytes);
        var end = offset < wholeBlocks ? wholeBlocks : SizeBytes;
        var piece = new FillPiece(target, pass, Math.Min(offset, end - SmallestPieceBytes), end);
        return piece.IsFirstBlock ? piece with { To = SmallestPieceBytes } : piece;
    }
}
