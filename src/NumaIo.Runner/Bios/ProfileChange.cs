using NumaIo.Model.Numa;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Planning.Scheduling;
using NumaIo.Platform;
using NumaIo.Runner.Detaching;
using NumaIo.Runner.Requests;

namespace NumaIo.Runner.Bios;

/// <summary>How a <c>run</c> command leaves its campaign.</summary>
internal sealed record Ending(CampaignState State, string? Note, bool Restart = false);

/// <summary>Ends a run that may not restart the machine: complete, or paused with what the user must do.</summary>
internal static class ProfileChange
{
    public static Ending ByHand(Situation situation, RunRequest request, IReadOnlyList<Boot> boots, BiosVendor? vendor)
    {
        if (PendingProfiles.Of(situation, boots) is not [var next, ..] pending)
        {
            return new(CampaignState.Complete, RestoreNotice.For(request.Folder, new(situation.History)));
        }

        var profile = request.KnownProfiles.FirstOrDefault(known => known.Name == next);
        var smt = situation.SmtIsWrong() ? situation.Campaign.Smt : null;
        List<string> lines = [.. BiosInstructions.Lines(profile, smt, situation.Machine.Host, vendor)];
        if (request.Bmc is { } bmc && next is not null && NumaProfiles.BuiltIn.Contains(profile))
        {
            string[] options =
            [
                .. bmc.Thumbprint is { } pin ? ["--bmc-thumbprint", pin] : Array.Empty<string>(),
                .. smt is { } on ? ["--smt", on ? "on" : "off"] : Array.Empty<string>(),
            ];
            lines.AddRange([
                "Or through the BMC:",
                "  "
                    + OsConventions.Shell.Command([
                        "numaio",
                        "bios",
                        "set",
                        next,
                        "--bmc",
                        bmc.ToString(),
                        "--bmc-user",
                        bmc.User,
                        .. options,
                    ]),
            ]);
        }

        lines.AddRange([
            $"Then restart, and run {(request.NumaProfile is null ? "the same command, or " : "")}this:",
            "  " + Resumption.ByHand(request, next),
        ]);
        if (pending.Count > 1)
        {
            lines.Add($"Still to come after that: {string.Join(", ", pending.Skip(1))}.");
        }

        return new(CampaignState.Paused, string.Join('\n', lines));
    }
}
