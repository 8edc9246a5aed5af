using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;
using NumaIo.Planning.Points;
using NumaIo.Platform.Hosting;
using NumaIo.Runner.Planning;
using NumaIo.Runner.Requests;

namespace NumaIo.Cli.Inputs;

/// <summary>Completes a campaign that takes its workloads from its specs' ratings.</summary>
internal static class Qualification
{
    /// <param name="flags">As given. They already hold for the campaign's own workloads.</param>
    public static RunRequest Complete(RunRequest request, CampaignOverrides flags)
    {
        var asked = request.Campaign;
        if (asked.Validation is not { AddWorkloads: true })
        {
            return request;
        }

        var problems = request.Problems.ToList();
        var (added, counts) = Added(request, flags, problems);
        var campaign = asked with
        {
            Workloads = [.. asked.Workloads, .. added],
            DriveCounts = asked is { Workloads: [], DriveCounts: [], Solo: true } ? counts : asked.DriveCounts,
        };
        if (campaign.Workloads.Count == 0)
        {
            NumaIoException.ThrowIfAny(CampaignReader.ErrorId, $"Campaign \"{asked.Name}\"", problems);
        }

        problems.AddRange(problems.Count == 0 ? ValidationChecks.OfAddedWorkloads(campaign) : []);
        return request with { Campaign = campaign, Problems = problems };
    }

    private static (IReadOnlyList<Workload> Workloads, IReadOnlyList<int> DriveCounts) Added(
        RunRequest request,
        CampaignOverrides flags,
        List<string> problems
    )
    {
        var (asked, settings) = (request.Campaign, request.Campaign.Validation!);
        if (!settings.Named || (settings.Specs.Count == 0 && problems.Count == 0))
        {
            problems.Add(
                "Its workloads come from a drive spec, and none is named. Add --spec FILE; to write one, start from: numaio profiles template"
                    + (
                        request.Folder.HasCampaign
                            ? $"\n    To resume {request.Folder.Root} with its own spec, leave out the campaign's name."
                            : ""
                    )
            );
        }

        if (flags.QueueDepth is not null && asked.Workloads.Count == 0)
        {
            problems.Add(
                "--queue-depth: each depth comes from its rating. Leave the flag out, or change \"totalQueueDepth\" in the spec."
            );
        }

        if (problems.Count > 0)
        {
            return ([], []);
        }

        // The flag is read as it would be for any workload.
        var probe = flags.Apply(asked with { Workloads = [new() { Name = asked.Name }] }, problems);
        int? threads = flags.Threads is null ? null : probe.Workloads.Max(workload => workload.Threads);
        if (
            threads is null
            && request.Folder.ReadManifest()?.Campaign is { Validation.AddWorkloads: true } held
            && HasSameSpecs(held, asked)
        )
        {
            return (RatedWorkloads.KeptBy(held, asked), held.DriveCounts);
        }

        var found = Preparation.ToShow(request with { Campaign = probe }, Hosts.Current);
        var targets = found.Plan.Targets;
        if (targets.Count == 0)
        {
            problems.AddRange(found.Problems);
            return ([], []);
        }

        if (asked.Workloads.Count == 0 && targets.All(target => settings.SpecOf(target) is null))
        {
            problems.Add(
                $"None of the specs {Display.List(settings.Specs.Select(spec => spec.Name))} matches {Target.List(targets)}. "
                    + "Set their model and capacity as numaio topology shows them, or name one spec, which then holds for every drive."
            );
        }

        return (
            new RatedWorkloads(asked, found.Situation.Machine, targets, threads).Make(
                lengthen: flags.Duration is null && asked.Soak is null
            ),
            [targets.Count]
        );
    }

    private static bool HasSameSpecs(Campaign one, Campaign other) =>
        JsonFormat.WriteLine(one.Validation!.Specs) == JsonFormat.WriteLine(other.Validation!.Specs);
}
