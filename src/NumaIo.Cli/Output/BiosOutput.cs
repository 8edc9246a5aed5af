using NumaIo.Model.Numa;
using NumaIo.Model.Text;
using NumaIo.Platform.Redfish;

namespace NumaIo.Cli.Output;

/// <summary>What <c>bios set --json</c> prints.</summary>
internal sealed record StagedProfile(
    string Bmc,
    BiosVendor Vendor,
    string Profile,
    bool DryRun,
    IReadOnlyList<BiosChange> Changes,
    string? Job,
    bool Restarting
)
{
    public bool RestartNeeded => Changes.Count > 0;
}

internal static class BiosOutput
{
    public static void Show(BmcAccess bmc, BiosState bios, bool json)
    {
        var candidates = Confirmed(bios);
        var profile = candidates is [var only] ? only : null;
        var pendingProfile = Confirmed(bios.AfterRestart()) is [var next] && next != profile ? next : null;
        var attributes = bios.NumaAttributes(NumaProfiles.BuiltIn)
            .Select(name => new
            {
                Name = name,
                Value = bios.Current[name],
                Pending = bios.Pending.FirstOrDefault(change => change.Name == name)?.To,
            })
            .ToList();
        if (json)
        {
            Terminal.Json(
                new
                {
                    Bmc = bmc.ToString(),
                    bios.Vendor,
                    bios.Model,
                    Profile = profile,
                    Candidates = candidates,
                    Smt = bios.Smt(),
                    PendingProfile = pendingProfile,
                    Attributes = attributes,
                    bios.Pending,
                    bios.InLockdown,
                }
            );
            return;
        }

        Terminal.Heading($"{bios.Model ?? "The server"} ({bios.Vendor.Word()}) at {bmc}");
        Terminal.Line(
            candidates.Count > 0
                ? $"NUMA profile: {string.Join(" or ", candidates)}"
                : "NUMA profile: these settings name none, as when one is Auto. On the server, numaio topology shows what they give."
        );
        Terminal.Table(
            ["Attribute", "Value", "Pending"],
            attributes.Select(attribute => new[] { attribute.Name, attribute.Value, attribute.Pending })
        );
        Terminal.Line(
            bios.Pending.Count == 0
                ? "Nothing is pending."
                : $"The next restart changes {BiosChange.Describe(bios.Pending)}{(pendingProfile is null ? "" : $", which gives {pendingProfile}")}."
        );
        if (bios.InLockdown)
        {
            Terminal.Line($"No setting can be changed. {BiosTarget.LockdownFix}");
        }
    }

    public static void Set(StagedProfile staged, bool json)
    {
        if (json)
        {
            Terminal.Json(staged);
        }
        else if (staged.Changes.Count == 0)
        {
            Terminal.Line($"The BIOS is already set to {staged.Profile}.");
        }
        else
        {
            Terminal.Table(
                ["Attribute", "From", "To"],
                staged.Changes.Select(change => new[] { change.Name, change.From, change.To })
            );
            Terminal.Line(
                staged.DryRun
                    ? "This was a dry run, and nothing was changed."
                    : $"{staged.Profile} is staged{(staged.Job is null ? "" : $" as job {staged.Job.Split('/')[^1]}")}. "
                        + $"{(staged.Restarting ? "The machine is restarting" : "Restart the server to apply it")}; then check with: numaio topology"
            );
        }
    }

    public static void WarnIfUnchecked(BiosState bios)
    {
        if (bios.Registry is null)
        {
            Terminal.Warning(
                "The BMC offers no attribute registry, so the values and what may lock them were not checked."
            );
        }
    }

    private static List<string> Confirmed(BiosState bios) =>
        [.. bios.Confirmed(NumaProfiles.BuiltIn).Select(profile => profile.Name)];
}
