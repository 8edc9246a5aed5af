using NumaIo.Analysis.Figures;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Fleet;

/// <summary>A figure by which servers and drives are compared.</summary>
/// <param name="Id">Its name in JSON.</param>
/// <param name="LeastChange">The smallest distance from the median that matters, as a fraction of the median.</param>
public sealed record Metric(string Id, string Label, string Unit, double LeastChange)
{
    public static Metric Iops { get; } = new("iops", "IOPS", " IOPS", 0.10);

    /// <summary>Tails vary far more than rates do, and only a long one is a fault.</summary>
    public static Metric P99 { get; } = new("p99LatencyMs", "p99 latency", " ms p99 latency", 0.50);

    public static IReadOnlyList<Metric> All { get; } = [Iops, P99];

    public bool Matters(double change) => (this == Iops ? Math.Abs(change) : change) >= LeastChange;

    public string Describe(double value) => Display.Brief(value) + Unit;

    internal Estimate? Of(PointSummary point) => this == Iops ? point.Iops : Estimate.Of([point.P99LatencyMs]);

    internal Estimate? Of(DriveSummary drive) => this == Iops ? drive.Iops : Estimate.Of([drive.P99LatencyMs]);
}
