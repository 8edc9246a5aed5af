using NumaIo.Model.Campaigns;

namespace NumaIo.Engines;

/// <summary>A load generator.</summary>
public interface IEngine
{
    EngineKind Kind { get; }

    string Executable { get; }

    /// <summary>What a run takes beyond its warm-up and duration.</summary>
    int OverheadSeconds { get; }

    /// <summary>One command per process, the executable first. They have no gate, so they run when pasted.</summary>
    IReadOnlyList<IReadOnlyList<string>> Commands(Load load);

    /// <summary>Prepares a run whose processes wait to be released together. It starts none.</summary>
    GatedLoad Gate(Load load);

    /// <summary>Every reason why this load must not be launched, each with its fix.</summary>
    IReadOnlyList<string> Problems(Load load);

    /// <summary>Past this, what the engine writes could not be kept.</summary>
    DurationLimit OutputLimit(Load load);

    /// <summary>Past this, its latencies could be false. Null when there is no such limit.</summary>
    /// <param name="linkBytesPerSecond">Of the fastest of the drives' links, when all are known.</param>
    DurationLimit? LatencyLimit(Load load, double? linkBytesPerSecond);

    /// <summary>How many blocks from the start of its extent a fill has written with no gap, given the writes that it counted.</summary>
    long BlocksCovered(Load load, long counted);
}
