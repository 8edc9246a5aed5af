using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;

namespace NumaIo.Engines.DiskSpd;

/// <summary>The options that only some versions of DiskSpd have, and what they cannot be combined with.</summary>
internal static class DiskSpdFeatures
{
    private static readonly Version V21 = new(2, 1);
    private static readonly Version V23 = new(2, 3);

    public static IEnumerable<string> Arguments(Workload workload)
    {
        if (workload.IoRing)
        {
            yield return "-u";
        }

        if (workload.BypassIo != BypassIo.Off)
        {
            yield return workload.BypassIo == BypassIo.Full ? "-SY" : "-Sy";
        }
    }

    /// <summary>An older DiskSpd may not refuse them: 2.0.21a reads -g200i as 200 bytes a millisecond.</summary>
    public static IEnumerable<string> TooNew(Load load, Version? version)
    {
        (string What, Version? Since)[] needs =
        [
            .. load.ExtraArguments.Select(argument => ($"The extra argument '{argument}'", Since(argument))),
            ("\"ioRing\"", load.Workload.IoRing ? V23 : null),
            ("\"bypassIo\"", load.Workload.BypassIo == BypassIo.Off ? null : V23),
        ];
        return needs
            .Where(need => version is not null && need.Since > version)
            .Select(need =>
                $"{need.What} needs DiskSpd {need.Since} or newer, and this is {version}. Remove it, or get a newer one from https://github.com/microsoft/diskspd/releases."
            );
    }

    public static IEnumerable<string> Conflicts(Load load)
    {
        var workload = load.Workload;
        var bypasses = workload.BypassIo != BypassIo.Off;
        if (bypasses && workload.Writes)
        {
            yield return $"Workload '{workload.Name}' writes, and \"bypassIo\" is only for reads. Give the reads an entry of their own.";
        }

        if (bypasses && load.Drives.Any(drive => drive.Target.Kind == TargetKind.Raw))
        {
            yield return "\"bypassIo\" is only for files, since it is a path through NTFS. Name files under \"targets\", or remove it.";
        }

        if (workload.IoRing && load.ExtraArguments.Contains("-x"))
        {
            yield return "DiskSpd cannot combine \"ioRing\" with the extra argument '-x'. Remove one of them.";
        }

        if (workload.Rate is not null && load.ExtraArguments.Contains("-x"))
        {
            yield return "DiskSpd cannot combine a \"rate\" with the extra argument '-x'. Remove one of them.";
        }

        if (load.ExtraArguments.Contains("-aup") && load.Drives.Any(drive => drive.Cpus.Count == 0))
        {
            yield return "DiskSpd cannot combine the placement \"unpinned\" with the extra argument '-aup'. Remove one of them.";
        }
    }

    private static Version? Since(string argument) =>
        argument switch
        {
            "-aup" or "-bsn" => V23,
            ['-', 'g', .., 'i'] or ['-', 'r', 'd', ..] or ['-', 'B' or 'f', >= '0' and <= '9', .., 'T' or 't'] => V21,
            _ => null,
        };
}
