using System.Text.Json.Serialization;
using NumaIo.Model.Text;

namespace NumaIo.Model.Points;

/// <summary>What a search varies: threads per drive, and depth per thread.</summary>
public sealed record Setting(int Threads, int QueueDepth)
{
    /// <summary>The I/Os in flight on one drive.</summary>
    [JsonIgnore]
    public long Outstanding => (long)Threads * QueueDepth;

    /// <summary>Orders settings from the cheapest: fewest threads first, then least depth.</summary>
    [JsonIgnore]
    public (int Threads, int QueueDepth) Cost => (Threads, QueueDepth);

    public static Setting Of(Point point) => new(point.Workload.Threads, point.Workload.QueueDepth);

    public override string ToString() => $"{Display.Count(Threads, "thread")} at depth {QueueDepth}";
}
