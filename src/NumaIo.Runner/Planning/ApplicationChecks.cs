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
        return applications.Count == 0 || request.AllowCommands ? problems : problems.Prepend(
            $"The campaign starts programs ({string.Join(", ", applications.Select(application => application.Command[0]).Distinct())}), which run only with --allow-commands. "
            + "Read their commands with numaio plan first.");
    }

    private static IEnumerable<string> Problems(RunRequest request, Machine machine, Application application)
    {
        var program = application.Command[0];

        // Windows ignores dots and spaces at the end of a name.
        if (machine.Host.Os == OsKind.Windows && Path.GetExtension(program.TrimEnd('.', ' ')).ToLowerInvariant() is ".bat" or ".cmd" or ".ps1")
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
                + (program.Contains(' ') && application.Command.Count == 1 ? "No shell splits a command, so make each argument an item of the list." : "Install it, or give its path.");
        }

        foreach (var input in application.Inputs.Where(input => !File.Exists(input)))
        {
            yield return $"The application {application.Name} needs the input {input}, and there is no such file. Check the path.";
        }
    }
}
