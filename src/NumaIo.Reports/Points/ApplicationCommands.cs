using NumaIo.Model.Campaigns;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Points;

/// <summary>An application's command with its variables, made to be pasted, and what else it had when it ran.</summary>
internal static class ApplicationCommands
{
    /// <summary>As its first copy ran, since the campaign's own words may hold placeholders.</summary>
    public static Commands First(CampaignRecord record, Application application)
    {
        var run = record
            .Steps.OfType<ApplicationStep>()
            .FirstOrDefault(run =>
                run.Name == application.Name && run is { Launches: [{ Command.Count: > 0 }, ..], Copies.Count: > 0 }
            );
        if (run is null)
        {
            return Script(record.Shell, application.Command, application.Environment, application.Inputs, cpus: null);
        }

        var first = Of(record, run, run.Copies[0], run.Launches[0]);
        return run.Copies.Count > 1
            ? first with
            {
                Notes = Display.Sentences($"The first of {run.Copies.Count} copies.", first.Notes),
            }
            : first;
    }

    public static Commands Of(CampaignRecord record, ApplicationStep run, CopyResult copy, Launch launch)
    {
        var application = record.Campaign.Applications.FirstOrDefault(one => one.Name == run.Name);
        var planned =
            application is not null && record.BootOf(run) is { } boot
                ? ApplicationCopy.Of(application, boot.Machine).FirstOrDefault(one => one.Place == copy.Place)
                : null;
        var variables = planned?.Environment ?? application?.Environment ?? new Dictionary<string, string>();
        return Script(record.Shell, launch.Command, variables, application?.Inputs ?? [], copy.Cpus);
    }

    private static Commands Script(
        Shell shell,
        IReadOnlyList<string> command,
        IReadOnlyDictionary<string, string> variables,
        IReadOnlyList<string> inputs,
        string? cpus
    )
    {
        string[] lines = [.. variables.Select(one => shell.SetVariable(one.Key, one.Value)), shell.Command(command)];
        var text = string.Join('\n', variables.Count > 0 && shell == Shell.Sh ? ["(", .. lines, ")"] : lines);
        var notes = Display.Sentences(
            inputs.Count > 0 ? $"Run it in a folder that holds a copy of {string.Join(", ", inputs)}." : null,
            cpus is null ? null : $"NumaIo pinned it to CPUs {cpus}. This command is not pinned.",
            variables.Count > 0 && shell == Shell.PowerShell
                ? "The variables stay set until the window is closed."
                : null
        );
        return new(text, Notes: notes.Length > 0 ? notes : null);
    }
}
