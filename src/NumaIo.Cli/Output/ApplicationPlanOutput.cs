using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;
using NumaIo.Planning.Scheduling;

namespace NumaIo.Cli.Output;

/// <summary>All that a campaign would start, so that the user can read it before allowing it.</summary>
internal static class ApplicationPlanOutput
{
    public static object? Json(Situation situation) =>
        situation.Campaign.Applications.Select(application => new
        {
            application.Name,
            application.Where,
            application.TimeoutSeconds,
            application.Inputs,
            Copies = ApplicationCopy
                .Of(application, situation.Machine)
                .Select(copy => new
                {
                    copy.Place,
                    copy.Node,
                    copy.Cpus,
                    copy.Command,
                    copy.Environment,
                }),
        });

    public static void Print(Situation situation)
    {
        if (situation.Campaign.Memory)
        {
            Terminal.Line();
            Terminal.Heading("memory");
            Terminal.Line("  Bandwidth and latency, once in each NUMA profile, after the I/O runs.");
        }

        var shell = situation.Machine.Host.Shell();
        foreach (var application in situation.Campaign.Applications)
        {
            Terminal.Line();
            Terminal.Heading($"application {application.Name}");
            Terminal.Line(
                $"  Stopped after {Display.Time(application.TimeoutSeconds)}. The estimate allows each run all of that time."
            );
            foreach (var input in application.Inputs)
            {
                Terminal.Line($"  Gets a copy of {input}");
            }

            foreach (var copy in ApplicationCopy.Of(application, situation.Machine))
            {
                Terminal.Line(
                    $"  {copy.Place}: {(copy.Cpus.Count == 0 ? "unpinned" : $"CPUs {CpuId.Describe(copy.Cpus)}")}"
                );
                foreach (var (name, value) in copy.Environment)
                {
                    Terminal.Line($"    {shell.SetVariable(name, value)}");
                }

                Terminal.Line($"    {shell.Command(copy.Command)}");
            }
        }
    }
}
