namespace NumaIo.Model.Results;

/// <summary>An engine's recorded command, without what ties it to NumaIo. Saved folders hold these options, so the list only grows.</summary>
public static class UngatedCommand
{
    // fio's gate and the logs that NumaIo reads, then the events that start and stop DiskSpd. No extra argument may be one of them.
    private static readonly string[] Ours =
    [
        "--exec_prerun=",
        "--write_iops_log=",
        "--log_avg_msec=",
        "--log_unix_epoch=",
        "-yr",
        "-yp",
        "-ys",
    ];

    public static IReadOnlyList<string> Of(IReadOnlyList<string> command) =>
        [.. command.Where(word => !Array.Exists(Ours, option => word.StartsWith(option, StringComparison.Ordinal)))];
}
