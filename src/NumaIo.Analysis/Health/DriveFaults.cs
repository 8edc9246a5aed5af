using System.Text.RegularExpressions;
using NumaIo.Model.Results;

namespace NumaIo.Analysis.Health;

/// <summary>Tells a drive's own faults from those of the engine or the host, which fail a run but no drive.</summary>
public static partial class DriveFaults
{
    // ENXIO, EIO, ENODEV, ENODATA (a medium error), ENOLINK, EILSEQ, ETIMEDOUT and EREMOTEIO.
    private const string Errno = "5|6|19|61|67|84|110|121";

    // Not ready, CRC, sector not found, write fault, read fault, general failure, gone, time-out, gone, hardware error, I/O device error, not connected.
    private const string Win32 = "21|23|27|29|30|31|55|121|433|483|1117|1167";

    /// <summary>Each I/O error, reset and disappearance of one drive, in words. A later retry does not undo one.</summary>
    public static string[] Of(CampaignRecord record, string drive) =>
    [
        .. record.Steps.SelectMany(ResultsOf).Where(result => result.Key == drive).Select(Describe).OfType<string>().Distinct(),
        .. DriveHealth.EventsOf(record)
            .Where(entry => entry.FailsItsDrive() && entry.Drives.Contains(drive))
            .Select(entry => $"The system log has {entry.Counted()} for it: {entry.Message}"),
    ];

    /// <param name="failure">A drive's failure, as the engines' acceptance rules word it.</param>
    public static bool IsIoError(string failure) => IoError().IsMatch(failure);

    private static IEnumerable<DriveResult> ResultsOf(Step step) => step switch
    {
        RunStep run => run.Drives,
        FillStep fill => fill.Drives.Select(part => new DriveResult(part.Key, null, part.Failure) { Gone = IsGone(fill, part.Key) }),
        RandomFillStep fill => fill.Drives.Select(part => new DriveResult(part.Key, null, part.Failure) { Gone = IsGone(fill, part.Key) }),
        RoundStep round => round.Drives.Select(result => new DriveResult(result.Key, null, result.Failure) { Gone = IsGone(round, result.Key) }),
        _ => [],
    };

    private static bool IsGone(PreconditionStep step, string key) => step.Watched.Any(drive => drive.Gone && drive.Target.Key == key);

    private static string? Describe(DriveResult result) => result switch
    {
        { Gone: true } => "It disappeared: its serial no longer answered at its path",
        { Failure: { } failure } when IsIoError(failure) => $"It had an I/O error: {failure.TrimEnd('.')}",
        _ => null,
    };

    [GeneratedRegex($@"\Afio failed with error ({Errno})\b|\A\w+ counted I/Os that|thread \d+ transferred \d+ bytes|error during (read|write|overlapped IO).*error code: ({Win32})\)")]
    private static partial Regex IoError();
}
