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
    private const long DefaultSize = 1L << 30;

    /// <summary>It has each experiment's loads, and every drive alone.</summary>
    public static JsonObject Of(Campaign original, Point point, IReadOnlyList<Experiment> experiments)
    {
        var targets = TargetsOf(original, point);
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
                    Targets = targets,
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
        if (targets is null)
        {
            campaign.Remove("targets");
        }

        return campaign;
    }

    // Files stay files, so that a load that wrote to one never becomes one that writes whole drives.
    // Null leaves drives that have no serial to the free drives there.
    private static object? TargetsOf(Campaign original, Point point)
    {
        var targets = point.Drives.Select(drive => drive.Target).ToList();
        var size = original.Targets.SizeBytes ?? DefaultSize;
        if (original.Targets.ScratchFiles > 0)
        {
            return new { ScratchFiles = targets.Count, Size = size };
        }

        // A file that exists is only ever read, so writes go to a new one beside it.
        var files = targets
            .Where(target => target.Kind != TargetKind.Raw)
            .Select(file => file.Kind == TargetKind.File && point.Workload.Writes ? file.Path + ".numaio" : file.Path)
            .Distinct()
            .ToList();
        if (files.Count > 0)
        {
            return new { Files = files, Size = size };
        }

        return targets.TrueForAll(target => target.Serial is not null)
            ? new { Serials = targets.Select(target => target.Serial) }
            : null;
    }
}
