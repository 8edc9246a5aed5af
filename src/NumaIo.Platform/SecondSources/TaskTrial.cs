using System.Xml.Linq;
using NumaIo.Platform.Probing;
using NumaIo.Platform.Processes;
using NumaIo.Platform.Startup;

namespace NumaIo.Platform.SecondSources;

/// <param name="HasFile">Whether the scheduler's file for the task was there once NumaIo had registered it.</param>
/// <param name="Refusal">The scheduler's reason for not taking it.</param>
public sealed record Registration(bool HasFile, string? Refusal = null);

/// <param name="Left">Whether that file was there once NumaIo had removed it.</param>
public sealed record TaskLife(Reading<Registration> Made, Reading<bool> Left);

/// <summary>What systemd-analyze made of the unit.</summary>
public sealed record UnitReview(int? ExitCode, string Complaints);

/// <summary>Tries the task behind --detach and --reboot, in a form that can never run.</summary>
public static class TaskTrial
{
    /// <summary>Always the same, so that the next trial removes a task that a killed one left.</summary>
    public const string Name = "numaio-self-test";

    private const string Description = "A trial by numaio doctor. It never runs, and may be deleted.";

    private static string TaskFile => SystemTool.InWindows($@"Tasks\{Name}");

    /// <param name="cleanUp">Probes with a later deadline, so that the task is removed even when time has run out.</param>
    public static TaskLife MakeAndRemove(IProbes probes, IProbes cleanUp)
    {
        var made = probes.Record("self-test|task made", Register);
        var left = cleanUp.Record("self-test|task left", () =>
        {
            ScheduledTask.Remove(Name);
            return File.Exists(TaskFile);
        });
        return new(made, left);
    }

    /// <summary>Has a unit file in a temporary folder verified. Nothing is installed.</summary>
    public static Reading<UnitReview> VerifyUnit(IProbes probes) => probes.Record("self-test|unit verified", () =>
        {
            var folder = Directory.CreateTempSubdirectory("numaio-doctor-");
            try
            {
                var file = Path.Combine(folder.FullName, Name + ".service");
                File.WriteAllText(file, SystemdUnit.Definition(SelfCommand.With(["--version"]), Description));
                var (launch, _) = ChildProcess.Run(
                    ["systemd-analyze", "verify", "--man=no", file],
                    TimeSpan.FromSeconds(15),
                    CancellationToken.None
                );
                return new UnitReview(launch.ExitCode, launch.Stderr);
            }
            finally
            {
                folder.Delete(recursive: true);
            }
        });

    /// <summary>A run's definition with no trigger, disabled, and not to be started by hand.</summary>
    internal static string InertDefinition()
    {
        var harmless = new SelfCommand(SystemTool.InWindows("hostname.exe"), ["/?"], Environment.SystemDirectory);
        var task = XElement.Parse(ScheduledTask.Definition(harmless, Description, atStartUp: false));
        var schema = task.Name.Namespace;
        var settings = task.Element(schema + "Settings")!;
        settings.SetElementValue(schema + "AllowStartOnDemand", false);
        settings.SetElementValue(schema + "Enabled", false);
        return task.ToString();
    }

    private static Registration Register()
    {
        var refusal = ScheduledTask.Register(Name, InertDefinition());

        // SystemTool names a program that hung or ended without a word, which is no verdict on the task.
        return refusal?.StartsWith(ScheduledTask.Program, StringComparison.Ordinal) == true
            ? throw new IOException(refusal)
            : new(File.Exists(TaskFile), refusal);
    }
}
