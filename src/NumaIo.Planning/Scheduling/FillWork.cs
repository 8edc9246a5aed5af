using NumaIo.Analysis.Preconditioning;
using NumaIo.Model.Text;

namespace NumaIo.Planning.Scheduling;

/// <param name="Progress">Of each piece's drive.</param>
public sealed record FillWork(IReadOnlyList<FillPiece> Pieces, IReadOnlyList<FillProgress> Progress) : Work
{
    /// <summary>The most writing that a kill can lose.</summary>
    public const int LongestSeconds = 60;

    /// <summary>Which of the campaign's fills this is, from 1.</summary>
    public required int Fill { get; init; }

    /// <summary>Whether some drive has dropped out of this fill.</summary>
    public bool OthersFailed { get; init; }

    public override string Describe() =>
        $"preconditioning: filling {Display.Count(Pieces.Count, Pieces[0].Target.Noun)} twice, {Display.Percent(Math.Floor(Progress.Min(drive => drive.Percent)))} done";
}
