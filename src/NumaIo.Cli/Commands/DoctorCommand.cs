using System.CommandLine;
using System.Runtime.InteropServices;
using NumaIo.Analysis.Doctor;
using NumaIo.Cli.Inputs;
using NumaIo.Cli.Output;
using NumaIo.Model;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Platform.Facts;
using NumaIo.Platform.Hosting;
using NumaIo.Platform.Probing;
using NumaIo.Platform.Recording;
using NumaIo.Reports;
using NumaIo.Runner.Measuring;
using NumaIo.Runner.SelfTesting;
using Spectre.Console;

namespace NumaIo.Cli.Commands;

internal static class DoctorCommand
{
    private static readonly TimeSpan LoadWatch = TimeSpan.FromSeconds(1);
    private static readonly TimeSpan QuestionLimit = TimeSpan.FromSeconds(10);

    public static Command Create()
    {
        var bundle = CampaignOptions.Text(
            "--bundle",
            "FILE",
            "Also zip what the OS answered, for a bug report; topology --machine FILE replays it"
        );
        var selfTest = new Option<bool>("--self-test")
        {
            Description = "Also try NumaIo's calls to the OS against a second source each, in under two minutes",
        };
        return new Command("doctor", "Check that this host is fit to measure on")
        {
            selfTest,
            bundle,
            CampaignOptions.EnginePath,
        }.Does(line =>
        {
            var probes = new LiveProbes();
            var texts = new Dictionary<string, string>
            {
                ["versions.txt"] =
                    $"NumaIo {Product.Version}\n{RuntimeInformation.FrameworkDescription}\n{RuntimeInformation.OSDescription}\n",
            };
            Checkup checkup;
            string? saved;
            try
            {
                checkup = Examine(probes, line.GetValue(CampaignOptions.EnginePath), line.GetValue(selfTest), texts);
            }
            finally
            {
                saved = line.GetValue(bundle) is { } path ? SaveBundle(path, probes, texts) : null;
            }

            if (line.WantsJson())
            {
                Terminal.Json(
                    new
                    {
                        checkup.Status,
                        checkup.Checks,
                        Bundle = saved,
                    }
                );
            }
            else
            {
                Print(checkup, line.GetValue(selfTest), saved);
            }

            return checkup.Status == CheckStatus.Fail ? ExitCode.CheckFailed : ExitCode.Done;
        });
    }

    /// <param name="texts">Gains each part as it is learnt, so that a bundle holds whatever came before a failure.</param>
    private static Checkup Examine(
        LiveProbes probes,
        string? enginePath,
        bool selfTest,
        Dictionary<string, string> texts
    )
    {
        using var interruption = new Interruption();
        var cancel = interruption.Token;
        IProbes Until(TimeSpan deadline) => selfTest ? probes.Until(deadline, each: QuestionLimit) : probes;

        var machine = Hosts.Discover(Hosts.Os, Until(SelfTest.DiscoveryDeadline));
        texts["machine.json"] = JsonFormat.Write(machine);
        var facts = HostFactsReader.Read(Hosts.Current, Hosts.Os, Until(SelfTest.FactsDeadline), LoadWatch);
        texts["facts.json"] = JsonFormat.Write(facts);

        string? report = null;
        EngineView TryEngine() => EngineTrial.Run(Hosts.Current, enginePath, text => report = text, cancel);
        var engine = selfTest ? InTime(probes.Until(SelfTest.EngineDeadline), TryEngine) : TryEngine();
        if (report is not null)
        {
            texts["diskspd.xml"] = report;
        }

        var checkup = Checkup.Of(machine, facts, engine).WithTracing(TraceRecording.Obstacle());
        if (selfTest)
        {
            var subject = new Subject(machine, probes, ChartTrial.Draw)
            {
                Facts = facts,
                EnginePath = enginePath,
                Cancel = cancel,
            };
            checkup = new([.. checkup.Checks, .. SelfTest.Run(subject)]);
        }

        texts["checks.json"] = JsonFormat.Write(checkup);
        cancel.ThrowIfCancellationRequested();
        return checkup;
    }

    private static EngineView InTime(IProbes probes, Func<EngineView> tryEngine)
    {
        EngineView? view = null;
        var trial = probes.Record("self-test|engine", () => (view = tryEngine()).Identity);
        return view ?? new() { Problem = $"The engine could not be tried: {trial.Error}." };
    }

    private static void Print(Checkup checkup, bool selfTest, string? bundle)
    {
        foreach (var check in checkup.Checks)
        {
            var colour = check.Status switch
            {
                CheckStatus.Fail => Color.Red,
                CheckStatus.Warning => Color.Yellow,
                CheckStatus.Pass => Color.Green,
                _ => Color.Grey,
            };
            Terminal.Coloured($"{check.Status.Word(), -7} {check.Id}:", colour, check.Message);
            if (check.Remedy is not null)
            {
                Terminal.Line($"        {check.Remedy}");
            }
        }

        int Count(CheckStatus status) => checkup.Checks.Count(check => check.Status == status);
        Terminal.Line();
        Terminal.Line(
            checkup.Status == CheckStatus.Fail
                ? $"This host cannot measure yet: {Display.Count(Count(CheckStatus.Fail), "check")} failed."
                : $"This host can measure, with {Display.Count(Count(CheckStatus.Warning), "warning")}."
        );
        if (selfTest && Count(CheckStatus.Unknown) > 0)
        {
            Terminal.Line($"Nothing is proved by the {Display.Count(Count(CheckStatus.Unknown), "unknown check")}.");
        }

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
