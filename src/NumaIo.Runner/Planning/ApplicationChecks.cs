using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Platform.Processes;
using NumaIo.Runner.Requests;

namespace NumaIo.Runner.Planning;

/// <summary>What stops a campaign's applications, found before hours of I/O runs have gone by.</summary>
internal static class ApplicationChecks
{
    public static IEnumerable<string> Problems(RunRequest request, Machine machine)
    {
        var applications = request.Campaign.Applications;
        var problems = applications.SelectMany(application => Problems(request, machine, application));
        return applications.Count == 0 || request.AllowCommands
            ? problems
            : problems.Prepend(
                $"The campaign starts programs ({string.Join(", ", applications.Select(application => application.Command[0]).Distinct())}), which run only with --allow-commands. "
                    + "Read their commands with numaio plan first."
            );
    }

    /// <summary>Windows can keep a program out of other CPUs, but cannot make it use a second processor group.</summary>
    public static IEnumerable<string> Warnings(Campaign campaign, Machine machine) =>
        from application in campaign.Applications
        from copy in ApplicationCopy
            .Of(application, machine)
            .Where(copy => copy.Cpus.Any(cpu => cpu.Group != copy.Cpus[0].Group))
            .Take(1)
        let largest = copy.Cpus.GroupBy(cpu => cpu.Group).Max(part => part.Count())
        select $"The application {application.Name} is bound to {copy.Place}, which spans processor groups. "
            + $"Unless the program spreads its own threads over groups, its score may come from {largest} of those {copy.Cpus.Count} CPUs. "
            + "Watch their load in Task Manager during a run.";

    private static IEnumerable<string> Problems(RunRequest request, Machine machine, Application application)
    {
        var program = application.Command[0];

        // Windows ignores dots and spaces at the end of a name.
        if (
            machine.Host.Os == OsKind.Windows
            && Path.GetExtension(program.TrimEnd('.', ' ')).ToLowerInvariant() is ".bat" or ".cmd" or ".ps1"
        )
        {
            yield return $"The application {application.Name} is a script, and NumaIo starts no shell unasked. "
                + "Name the shell yourself, as in [\"cmd.exe\", \"/c\", \"C:\\\\lab\\\\run.cmd\"] or [\"powershell.exe\", \"-File\", \"C:\\\\lab\\\\run.ps1\"].";
        }

        // In a sweep the node may exist under another profile. Where it does not, the run fails and says why.
        if (request.Campaign.NumaProfiles.Count == 0 && ApplicationCopy.Of(application, machine).Count == 0)
        {
            yield return $"{ApplicationCopy.NoCpus(application)} See the nodes with: numaio topology";
        }

        // A machine file may describe another host, whose files are not here.
        if (request.MachineFile is not null)
        {
            yield break;
        }

        if (ChildProcess.Locate(program) is null)
        {
            yield return $"The application {application.Name} needs the program '{program}', which is neither a file nor on the PATH. "
                + (
                    program.Contains(' ') && application.Command.Count == 1
                        ? "No shell splits a command, so make each argument an item of the list."
                        : "Install it, or give its path."
                );
        }

        foreach (var input in application.Inputs.Where(input => !File.Exists(input)))
        {
            yield return $"The application {application.Name} needs the input {input}, and there is no such file. Check the path.";
        }
    }
}
