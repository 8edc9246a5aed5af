using System.CommandLine;
using System.Runtime.InteropServices;
using NumaIo.Analysis.Doctor;
using NumaIo.Cli.Inputs;
using NumaIo.Cli.Output;
using NumaIo.Model;
using NumaIo.Model.Text;
using NumaIo.Platform.Facts;
using NumaIo.Platform.Hosting;
using NumaIo.Platform.Probing;
using NumaIo.Runner.Measuring;
using Spectre.Console;

namespace NumaIo.Cli.Commands;

internal static class DoctorCommand
{
    private static readonly TimeSpan LoadWatch = TimeSpan.FromSeconds(1);

    public static Command Create()
    {
        var bundle = CampaignOptions.Text("--bundle", "FILE", "Also zip what the OS answered, for a bug report; topology --machine FILE replays it");
        return new Command("doctor", "Check that this host is fit to measure on") { bundle, CampaignOptions.EnginePath }.Does(line =>
        {
            var probes = new LiveProbes();
            var texts = new Dictionary<string, string>
            {
                ["versions.txt"] = $"NumaIo {Product.Version}\n{RuntimeInformation.FrameworkDescription}\n{RuntimeInformation.OSDescription}\n",
            };
            Checkup checkup;
            string? saved;
            try
            {
                checkup = Examine(probes, line.GetValue(CampaignOptions.EnginePath), texts);
            }
            finally
            {
                saved = line.GetValue(bundle) is { } path ? SaveBundle(path, probes, texts) : null;
            }

            if (line.WantsJson())
            {
                Terminal.Json(new { checkup.Status, checkup.Checks, Bundle = saved });
            }
            else
            {
                Print(checkup, saved);
            }

            return checkup.Status == CheckStatus.Fail ? ExitCode.CheckFailed : ExitCode.Done;
        });
    }

    /// <param name="texts">Gains each part as it is learnt, so that a bundle holds whatever came before a failure.</param>
    private static Checkup Examine(LiveProbes probes, string? enginePath, Dictionary<string, string> texts)
    {
        using var interruption = new Interruption();
        var machine = Hosts.Discover(Hosts.Os, probes);
        texts["machine.json"] = JsonFormat.Write(machine);
        var facts = HostFactsReader.Read(Hosts.Current, Hosts.Os, probes, LoadWatch);
        texts["facts.json"] = JsonFormat.Write(facts);
        var checkup = Checkup.Of(machine, facts, EngineTrial.Run(Hosts.Current, enginePath, report => texts["diskspd.xml"] = report, interruption.Token));
        texts["checks.json"] = JsonFormat.Write(checkup);
        interruption.Token.ThrowIfCancellationRequested();
        return checkup;
    }

    private static void Print(Checkup checkup, string? bundle)
    {
        foreach (var check in checkup.Checks)
        {
            var colour = check.Status switch { CheckStatus.Fail => Color.Red, CheckStatus.Warning => Color.Yellow, CheckStatus.Pass => Color.Green, _ => Color.Grey };
            Terminal.Coloured($"{check.Status.Word(),-7} {check.Id}:", colour, check.Message);
            if (check.Remedy is not null)
            {
                Terminal.Line($"        {check.Remedy}");
            }
        }

        int Count(CheckStatus status) => checkup.Checks.Count(check => check.Status == status);
        Terminal.Line();
        Terminal.Line(checkup.Status == CheckStatus.Fail
            ? $"This host cannot measure yet: {Display.Count(Count(CheckStatus.Fail), "check")} failed."
            : $"This host can measure, with {Display.Count(Count(CheckStatus.Warning), "warning")}.");
        if (bundle is not null)
        {
            Terminal.Line($"Bundle: {bundle}");
        }
    }

    private static string SaveBundle(string path, LiveProbes probes, Dictionary<string, string> texts)
    {
        using var zip = new MemoryStream();
        Bundle.Write(zip, Hosts.Os, probes.Answers, texts);
        return PathOptions.Save(path, zip.ToArray());
    }
}
