using NumaIo.Model;
using NumaIo.Model.Machines;
using NumaIo.Model.Numa;
using NumaIo.Model.Text;
using NumaIo.Planning.Scheduling;
using NumaIo.Platform.Facts;
using NumaIo.Platform.Redfish;
using NumaIo.Platform.Startup;
using NumaIo.Runner.Requests;

namespace NumaIo.Runner.Bios;

/// <param name="JobOutcome">How the Dell job of the last restart ended.</param>
internal sealed record BmcReading(BiosState Bios, string? JobOutcome);

/// <summary>Asks the BMC before a campaign starts, so that what would stop it hours later is refused now.</summary>
internal static class BiosAdmission
{
    public static BmcReading? Read(RunRequest request, BiosHistory history, CancellationToken cancel)
    {
        if (request.Bmc is null)
        {
            return null;
        }

        if (request.Reboot)
        {
            Restarter.ThrowIfUnable();
            new CredentialFile(request.Folder).ThrowIfInResults();
        }

        try
        {
            // Until its job has ended, an iDRAC shows the old values.
            using var bmc = new RedfishBios(request.Bmc, cancel);
            var outcome = history.OpenRestart?.Job is { } job ? bmc.AwaitJob(job) : null;
            return new(bmc.Read(), outcome);
        }
        catch (NumaIoException failure)
        {
            throw new NumaIoException(failure.Id, failure.Message, ExitCode.BadInput, failure);
        }
    }

    public static void ThrowIfUnfit(RunRequest request, BiosState bios, Machine machine, BiosHistory history)
    {
        ThrowIfOtherServer(bios, history);
        if (BiosWitness.VendorOf(machine.Host.SystemVendor) is { } vendor && vendor != bios.Vendor)
        {
            throw new NumaIoException(
                "bmc-mismatch",
                $"This machine is made by {vendor.Word()}, but {request.Bmc} manages one by {bios.Vendor.Word()}. Give this server's own BMC."
            );
        }

        OwnServer.ThrowIfOther(bios, SystemSerial.Read());
        var campaign = request.Campaign;
        if (request.Reboot && !history.EverStaged && (campaign.NumaProfiles.Count > 0 || campaign.Smt is not null))
        {
            var profiles = request
                .KnownProfiles.Where(profile => campaign.NumaProfiles.Contains(profile.Name))
                .DefaultIfEmpty();
            NumaIoException.ThrowIfAny(
                "bios-unsupported",
                "Setting this BIOS",
                [.. profiles.SelectMany(profile => BiosTarget.For(bios, profile, campaign.Smt).Problems).Distinct()]
            );
            RedfishBios.ThrowIfOthersPending(bios, _ => false);
        }
    }

    /// <summary>Refuses while the BIOS is still as it was found. After that, what can be measured before the restart is worth having.</summary>
    public static void ThrowIfRestartPending(RunRequest request, HostFacts facts, BiosHistory history)
    {
        // A machine file gives the OS build itself, so no update changes it.
        var restarts =
            request is { Reboot: true, MachineFile: null }
            && (request.Campaign.NumaProfiles.Count > 0 || request.Campaign.Smt is not null);
        if (restarts && facts.RestartPending == true && !history.NeedsRestoring)
        {
            throw new NumaIoException(
                "restart-pending",
                "An update is waiting for a restart. It may change the OS build at the campaign's first restart, and the campaign could not then go on. "
                    + "Restart now, hold back further updates, and run the same command."
            );
        }
    }

    public static void ThrowIfOtherServer(BiosState bios, BiosHistory history)
    {
        if (history.SystemId is { } known && bios.SystemId != known)
        {
            throw new NumaIoException(
                "bmc-mismatch",
                $"This campaign changed the BIOS of the server {known}, but this BMC manages {bios.SystemId ?? "another"}. Give the same BMC as before."
            );
        }
    }
}
