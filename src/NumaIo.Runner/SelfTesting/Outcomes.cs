using NumaIo.Analysis.Doctor;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;

namespace NumaIo.Runner.SelfTesting;

/// <summary>How one drive fared against the second source.</summary>
internal sealed record DriveOutcome(Drive Drive, CheckStatus Status, string Detail = "");

/// <summary>The wording that the checks share.</summary>
internal static class Outcomes
{
    public const string ReportIt = "Please report it, with the file from numaio doctor --self-test --bundle FILE.";

    public static Check NotTried(string id, string? reason, string? remedy = null) =>
        new(id, CheckStatus.Unknown, $"Not tried: {(reason ?? "there was no answer").TrimEnd('.')}.", remedy);

    /// <summary>A disk that is not NVMe counts only when it could be compared, since virtual media and RAID volumes tell little.</summary>
    /// <param name="agreement">The message of a pass, up to the number of drives.</param>
    public static Check OfDrives(string id, IEnumerable<DriveOutcome> outcomes, string agreement, string remedy)
    {
        var byStatus = outcomes
            .Where(outcome => outcome.Drive.IsNvme || outcome.Status != CheckStatus.Unknown)
            .ToLookup(outcome => outcome.Status);
        if (byStatus.Count == 0)
        {
            return NotTried(id, "no NVMe drive was found");
        }

        if (byStatus.Contains(CheckStatus.Fail))
        {
            return new(id, CheckStatus.Fail, $"{Describe(byStatus[CheckStatus.Fail])}.", $"{remedy} {ReportIt}");
        }

        var agreed = byStatus.Contains(CheckStatus.Pass)
            ? $"{agreement} {Display.Count(byStatus[CheckStatus.Pass].Count(), "drive")}."
            : null;
        return byStatus.Contains(CheckStatus.Unknown)
            ? new(
                id,
                CheckStatus.Unknown,
                Display.Sentences(agreed, $"Not compared: {Describe(byStatus[CheckStatus.Unknown])}.")
            )
            : new(id, CheckStatus.Pass, agreed!);
    }

    private static string Describe(IEnumerable<DriveOutcome> outcomes) =>
        Display.List(
            outcomes
                .GroupBy(outcome => outcome.Detail, outcome => outcome.Drive.Path)
                .Select(alike => $"{Display.Names(alike)} ({alike.Key})")
        );
}
