using NumaIo.Model.Campaigns;

namespace NumaIo.Planning.Points;

internal static class StreamChecks
{
    /// <summary>A drive's counters add its streams up, so a level total could end a run while one stream was still moving.</summary>
    public static IEnumerable<string> Problems(Campaign campaign) =>
        campaign
            .Workloads.Where(workload =>
                workload.Streams is not null && campaign.TimingOf(workload).EarlyStop is not null
            )
            .Select(workload =>
                $"Workload {workload.Name} has streams, which cannot stop early. Give it a fixed time of its own, such as \"duration\": \"60s\"."
            );
}
