using System.CommandLine;
using NumaIo.Cli.Inputs;
using NumaIo.Cli.Output;
using NumaIo.Model;
using NumaIo.Model.Numa;
using NumaIo.Planning.Scheduling;
using NumaIo.Platform.Facts;
using NumaIo.Platform.Redfish;
using NumaIo.Platform.Startup;
using NumaIo.Runner.Bios;
using NumaIo.Runner.Safety;

namespace NumaIo.Cli.Commands;

internal static class BiosCommand
{
    private static readonly Argument<string> Profile = new("PROFILE") { Description = "A NUMA profile such as nps4, or a profile file of your own" };
    private static readonly Option<string> Smt = CampaignOptions.Text("--smt", "on|off", "Also set SMT").AcceptOnlyFromAmong("on", "off");
    private static readonly Option<bool> DryRun = new("--dry-run") { Description = "Make every check and show the changes, but send none" };
    private static readonly Option<bool> Reboot = new("--reboot") { Description = "Then restart this machine, which must be the BMC's own" };

    public static Command Create()
    {
        var show = new Command("show", "Show the NUMA settings and any pending change");
        var set = new Command("set", "Stage a NUMA profile for the next restart") { Profile };
        BmcOptions.AddTo(show);
        BmcOptions.AddTo(set, Smt, DryRun, Reboot);
        return new("bios", "Read or set a server's NUMA profile through its BMC") { show.Does(Show), set.Does(Set) };
    }

    private static ExitCode Show(ParseResult line)
    {
        var access = BmcOptions.Access(line);
        using var interruption = new Interruption();
        using var bmc = new RedfishBios(access, interruption.Token);
        BiosOutput.Show(access, bmc.Read(), line.WantsJson());
        return ExitCode.Done;
    }

    private static ExitCode Set(ParseResult line)
    {
        var profile = Find(line.GetRequiredValue(Profile));
        var smt = line.GetValue(Smt) is { } word ? word == "on" : (bool?)null;
        var (dryRun, reboot) = (line.GetValue(DryRun), line.GetValue(Reboot) && !line.GetValue(DryRun));
        var access = BmcOptions.Access(line);
        if (reboot)
        {
            Restarter.ThrowIfUnable();
        }

        // A restart must not cut a measurement short.
        using var machine = reboot ? MachineLock.Take($"restarting into {profile.Name}") : null;
        StagedProfile staged;
        using var interruption = new Interruption();
        using (var bmc = new RedfishBios(access, interruption.Token))
        {
            var bios = bmc.Read();
            if (line.GetValue(Reboot))
            {
                OwnServer.ThrowIfOther(bios, SystemSerial.Read());
            }

            var values = BiosTarget.For(bios, profile, smt).ValuesOrThrow(BiosInstructions.Name(profile.Name, smt));
            var changes = bios.ChangesTo(values);
            RedfishBios.ThrowIfOthersPending(bios, changes.Contains);
            var job = dryRun ? null : bmc.Stage(values, changes.Contains);
            staged = new(access.ToString(), bios.Vendor, profile.Name, dryRun, changes, job, Restarting: reboot && changes.Count > 0);
            BiosOutput.WarnIfUnchecked(bios);
        }

        var stopped = staged.Restarting && interruption.Token.IsCancellationRequested;
        staged = staged with { Restarting = staged.Restarting && !stopped };
        if (staged.Restarting)
        {
            Restarter.Restart();
        }

        BiosOutput.Set(staged, line.WantsJson());
        return stopped ? ExitCode.Interrupted : ExitCode.Done;
    }

    private static NumaProfile Find(string pathOrName) => ProfileFiles.IsPath(pathOrName)
        ? ProfileFiles.Read(pathOrName)
        : NumaProfiles.BuiltIn.FirstOrDefault(profile => profile.Name.Equals(pathOrName, StringComparison.OrdinalIgnoreCase))
            ?? throw new NumaIoException("bad-arguments", ProfileChoice.NoSuchProfile(pathOrName, [.. NumaProfiles.BuiltIn.Select(profile => profile.Name)]));
}
