using System.Text.Json;
using System.Text.Json.Nodes;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Model.Text;

namespace NumaIo.Planning.Investigating;

/// <summary>A list of experiments as a campaign file, for a folder whose machine is not this one.</summary>
public static class TravellingCampaign
{
    /// <summary>It has each experiment's loads, and every drive alone. Drives that have no serial are left to the free drives there.</summary>
    public static JsonObject Of(Point point, IReadOnlyList<Experiment> experiments)
    {
        var targets = point.Drives.Select(drive => drive.Target).ToList();
        var named = targets.TrueForAll(target => target is { Kind: TargetKind.Raw, Serial: not null });
        var workloads = experiments
            .SelectMany(experiment => new[] { experiment.Control.Workload, experiment.Treatment.Workload })
            .Prepend(point.Workload)
            .Distinct()
            .Select(workload =>
                WorkloadKey
                    .All.Select(key => (key.Name, Value: key.Value(workload.Known)))
                    .Where(key => key.Value is not null)
                    .Prepend(
                        (
                            Name: "name",
                            Value: $"{workload.Known.DefaultName()}-t{workload.Threads}-q{workload.QueueDepth}"
                        )
                    )
                    .ToDictionary(key => key.Name, key => key.Value)
            );
        var campaign = JsonSerializer
            .SerializeToNode(
                new
                {
                    Name = "investigation",
                    Targets = new { Serials = targets.Select(target => target.Serial) },
                    Placements = point.Placement is Placement.Unknown ? Placement.Local : point.Placement,
                    Oversubscribe = true,
                    Solo = true,
                    Workloads = workloads,
                    Warmup = "2s",
                    Duration = "5s",
                    Repeats = 3,
                },
                JsonFormat.Options
            )!
            .AsObject();
        if (!named)
        {
            campaign.Remove("targets");
        }

        return campaign;
    }
}
