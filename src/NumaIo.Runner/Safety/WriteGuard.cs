using NumaIo.Engines;
using NumaIo.Model;
using NumaIo.Model.Machines;
using NumaIo.Planning.Points;
using NumaIo.Platform;
using NumaIo.Platform.Disks;
using NumaIo.Runner.Requests;

namespace NumaIo.Runner.Safety;

/// <summary>Decides what may be written. Every launch passes through <see cref="BeforeLaunch"/>, and every trim through <see cref="OpenToTrim"/>.</summary>
/// <param name="isOurs">Whether NumaIo created the file at a path.</param>
internal sealed class WriteGuard(RunRequest request, IHost host, Func<string, bool> isOurs)
{
    private bool _launched;

    /// <summary>Why this plan may not run, known before any I/O.</summary>
    /// <param name="offersClearing">Whether a problem may hold the command that blanks a disk.</param>
    public static IEnumerable<string> Problems(RunRequest request, Plan plan, bool offersClearing = true)
    {
        if (plan.Written.Count > 0 && request.MachineFile is not null)
        {
            yield return "A campaign that writes cannot run from a machine file. Leave out --machine, or the preconditioning and the workloads that write.";
        }

        foreach (var target in plan.Written.Where(target => target.Kind == TargetKind.File))
        {
            yield return $"{target.Path} was not created by NumaIo, so it is only ever read. To write, name a file that does not exist yet.";
        }

        foreach (var problem in Consent.Problems(request, plan, offersClearing))
        {
            yield return problem;
        }
    }

    /// <summary>Trusts nothing that was known when the plan was made.</summary>
    /// <exception cref="NumaIoException">A write is refused, which ends the campaign.</exception>
    /// <exception cref="DriveGoneException">A drive has dropped out, or does not answer. The load must not start, but others may.</exception>
    public void BeforeLaunch(Load load)
    {
        var targets = load.Drives.Select(drive => drive.Target).ToList();
        var raw = targets.FindAll(target => target.Kind == TargetKind.Raw);
        if (load.Workload.Writes)
        {
            CheckWrites(targets, raw);
        }
        else
        {
            CheckReads(raw);
        }

        _launched = true;
    }

    /// <summary>Checks as for a write, then opens the drive and checks again that what it holds is that drive.</summary>
    /// <exception cref="IOException">The drive cannot be opened.</exception>
    public ITrimHandle OpenToTrim(Target target)
    {
        Refuse([(target, target.Kind == TargetKind.Raw ? null : "only a whole drive is ever trimmed")]);
        CheckWrites([target], [target]);
        var disk = host.OpenToTrim(target.Path);
        try
        {
            Refuse([(target, WhyNotTheSame(target, disk))]);
        }
        catch
        {
            disk.Dispose();
            throw;
        }

        _launched = true;
        return disk;
    }

    private static string? WhyNotTheSame(Target target, ITrimHandle disk)
    {
        if (disk.Serial is var serial && serial != target.Serial)
        {
            return $"the drive that was opened there is {serial ?? "one without a serial"}";
        }

        return disk.CapacityBytes == target.SizeBytes ? null : "the drive that was opened there has another capacity";
    }

    private void CheckReads(List<Target> raw)
    {
        foreach (var target in raw)
        {
            // A machine file is for hosts where the serial cannot be read, so there only another serial is evidence.
            if (
                host.ReadSerial(target.Path) is var serial
                && serial != target.Serial
                && (serial is not null || request.MachineFile is null)
            )
            {
                throw new DriveGoneException(target, serial, absent: serial is null && host.IsAbsent(target.Path));
            }
        }
    }

    private void CheckWrites(List<Target> targets, List<Target> raw)
    {
        Refuse(targets.Select(target => (target, WhyNotAllowed(target))));

        // Inspecting many disks takes a while, so the serials are read last, as close to the launch as can be.
        var inspected = raw.ConvertAll(target => (Target: target, Disk: host.InspectDrive(target.Path)));
        var looks = inspected.ConvertAll(look => (look.Target, look.Disk, Serial: host.ReadSerial(look.Target.Path)));
        var gone = looks.FindAll(look => _launched && IsSilent(look.Target, look.Disk, look.Serial));
        Refuse(
            looks
                .Except(gone)
                .Select(look =>
                    (
                        look.Target,
                        look switch
                        {
                            { Serial: null } => "no drive gives a serial there now",
                            _ when look.Serial != look.Target.Serial => $"the drive there is now {look.Serial}",
                            { Disk: null } => "its state cannot be read",
                            _ when look.Disk.Serial != look.Target.Serial =>
                                $"the drive there is now {look.Disk.Serial ?? "one without a serial"}",
                            { Disk.InUse.Count: > 0 } => $"it is now in use: {string.Join("; ", look.Disk.InUse)}",
                            _ when WriteProtection.Of(look.Disk) is { } protection => $"it is now {protection.State}",
                            _ when look.Disk.CapacityBytes != look.Target.SizeBytes =>
                                "its capacity has changed, so it may be another namespace",
                            _ => null,
                        }
                    )
                )
        );
        if (gone.Count > 0)
        {
            throw new DriveGoneException(
                gone[0].Target,
                serialFound: null,
                host.IsAbsent(gone[0].Target.Path),
                gone[0].Disk?.InUse
            );
        }
    }

    // A dying drive is often still listed. It is not written, but nothing suggests that the path leads to anyone's data.
    private static bool IsSilent(Target target, Drive? disk, string? serial) =>
        (serial is null || disk?.Serial is null || disk.InUse.Count > 0)
        && (serial ?? target.Serial) == target.Serial
        && (disk?.Serial ?? target.Serial) == target.Serial
        && (disk?.InUse ?? []).All(reason => DriveUse.KindOf(reason) == DriveUse.Unreadable);

    private string? WhyNotAllowed(Target target) =>
        target.Kind switch
        {
            _ when request.MachineFile is not null => "a machine file cannot vouch for a write",
            TargetKind.Raw => Consent.Covers(request, target.Serial) ? null : $"its serial is not in {Consent.Flag}",
            TargetKind.Scratch when isOurs(target.Path) => null,
            _ => "it is not a file that NumaIo created",
        };

    private void Refuse(IEnumerable<(Target Target, string? Reason)> verdicts)
    {
        var lines = string.Concat(
            verdicts
                .Where(verdict => verdict.Reason is not null)
                .Select(verdict =>
                    $"\n  - {(verdict.Target.Serial is { } serial ? $"{serial} at " : "")}{verdict.Target.Path}: {verdict.Reason}"
                )
        );
        if (lines.Length > 0)
        {
            throw new NumaIoException(
                "write-refused",
                $"A write was refused before it began, and the campaign has stopped:{lines}\n"
                    + "Check the drives with numaio topology. The same command then goes on from here.",
                _launched ? ExitCode.Failed : ExitCode.BadInput
            );
        }
    }
}
