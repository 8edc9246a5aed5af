using NumaIo.Analysis.Doctor;
using NumaIo.Model.Health;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;
using NumaIo.Platform.Probing;
using NumaIo.Platform.SecondSources;

namespace NumaIo.Runner.SelfTesting;

/// <summary>Each NVMe drive's health log must be readable, and hold the temperature that the system reports.</summary>
internal static class HealthCheck
{
    private const string Id = "self-test-health";

    // The two are read up to a minute apart.
    private const double ToleranceCelsius = 10;

    public static Check Run(Subject subject)
    {
        var probes = subject.Probes;
        var drives = subject.Machine.Drives.Where(drive => drive.IsNvme).ToList();
        var cim = new Lazy<Reading<CimDisk[]>>(() => Cim.Temperatures(probes));
        Reading<double?> Theirs(Drive drive) =>
            subject.IsWindows
                ? cim.Value.Then<double?>(disks => new(Array.Find(disks, disk => disk.Path == drive.Path)?.Celsius))
                : LinuxDevices.Celsius(probes, drive);

        var outcomes = Readings.AtOnce(drives, drive => Judge(drive, HealthTrial.Health(probes, drive), Theirs(drive)));
        return Outcomes.OfDrives(
            Id,
            outcomes,
            "The health log has the temperature that the system reports for",
            "Doubt the health verdicts."
        );
    }

    private static DriveOutcome Judge(Drive drive, Reading<HealthLog> log, Reading<double?> system)
    {
        if (log.Value?.TemperatureCelsius is not { } ours)
        {
            return new(drive, CheckStatus.Unknown, $"NumaIo read no temperature: {log.Error ?? "the log has none"}");
        }

        if (system.Value is not { } theirs)
        {
            return new(
                drive,
                CheckStatus.Unknown,
                $"the log was read, but {system.Error ?? "the system gives no temperature"}"
            );
        }

        return Math.Abs(ours - theirs) <= ToleranceCelsius
            ? new(drive, CheckStatus.Pass)
            : new(drive, CheckStatus.Fail, $"NumaIo reads {ours} C, and the system {Display.Number(theirs)} C");
    }
}
