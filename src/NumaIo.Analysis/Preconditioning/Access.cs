using NumaIo.Model.Campaigns;

namespace NumaIo.Analysis.Preconditioning;

/// <summary>The part of a workload that decides the state of the flash. Workloads that differ only in threads, depth and rate share one steady state.</summary>
public readonly record struct Access(AccessPattern Pattern, int BlockSize, int WritePercent, DriveSpan? WrittenSpan)
{
    /// <summary>Tells apart the workloads in which several streams write. The other values are those of the one that wears most.</summary>
    public string? Mix { get; private init; }

    public bool Writes => WritePercent > 0;

    /// <summary>Random writes break up the order that a sequential fill left.</summary>
    public bool Scatters => Writes && Pattern == AccessPattern.Random;

    public static Access Of(Workload workload) =>
        new(workload.Pattern, workload.BlockSize, workload.WritePercent, workload.Writes ? workload.Span : null)
        {
            Mix = Writers(workload) is [_, _, ..] writers ? string.Join('+', writers.Select(Of)) : null,
        };

    /// <summary>Whether a rate holds back all its writes, so that the flash can recover as it does when idle.</summary>
    public static bool HasPacedWrites(Workload workload) =>
        workload.Writes && Writers(workload).TrueForAll(stream => stream.Rate is not null);

    /// <summary>What its rounds run. Paced rounds would be level whatever the flash did, and so might a total with a reader in it.</summary>
    public static Workload RoundOf(Workload workload)
    {
        var streams = workload.Writes ? Writers(workload) : workload.PerStream();
        var unpaced = streams.Select(stream => stream.WithoutTimes() with { Rate = null }).ToList();
        return unpaced is [var only]
            ? only with
            {
                Name = workload.Name,
            }
            : new StreamList(unpaced).Whole(workload.Name);
    }

    private static List<Workload> Writers(Workload workload) =>
        [.. workload.PerStream().Where(stream => stream.Writes)];
}
