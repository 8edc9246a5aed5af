using NumaIo.Model.Campaigns;

namespace NumaIo.Analysis.Preconditioning;

/// <summary>The part of a workload that decides the state of the flash. Workloads that differ only in threads, depth and rate share one steady state.</summary>
public readonly record struct Access(AccessPattern Pattern, int BlockSize, int WritePercent, DriveSpan? WrittenSpan)
{
    public bool Writes => WritePercent > 0;

    /// <summary>Random writes break up the order that a sequential fill left.</summary>
    public bool Scatters => Writes && Pattern == AccessPattern.Random;

    public static Access Of(Workload workload) =>
        new(workload.Pattern, workload.BlockSize, workload.WritePercent, workload.Writes ? workload.Span : null);
}
