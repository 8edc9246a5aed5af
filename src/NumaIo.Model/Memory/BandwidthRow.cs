namespace NumaIo.Model.Memory;

/// <summary>The figures of one scope and layout, as a table shows them.</summary>
public sealed record BandwidthRow(IReadOnlyList<BandwidthFigure> Figures)
{
    public BandwidthFigure First => Figures[0];

    public static IEnumerable<BandwidthRow> Of(MemoryResult result) => result.Bandwidth.GroupBy(figure => (figure.Scope, figure.Layout)).Select(row => new BandwidthRow([.. row]));

    public double? GbPerSecond(MemoryOperation operation) => Figures.FirstOrDefault(figure => figure.Operation == operation)?.GbPerSecond.Average();
}
