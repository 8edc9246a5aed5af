using NumaIo.Model.Points;

namespace NumaIo.Reports.Charts;

/// <param name="Y">NaN breaks the line.</param>
/// <param name="Margin">Half the 95% interval.</param>
internal sealed record Mark(double X, double Y, double? Margin = null)
{
    /// <summary>The lowest and highest of the values that it stands for, drawn as a band.</summary>
    public (double Low, double High)? Range { get; init; }

    /// <summary>What sets it apart on its line, where neither axis says so.</summary>
    public string? Name { get; init; }

    public Point? Point { get; init; }
}

/// <param name="Style">Picks its <see cref="LineLook"/>.</param>
internal sealed record Line(string Label, int Style, IReadOnlyList<Mark> Marks)
{
    /// <summary>The linear ideal, drawn dotted.</summary>
    public IReadOnlyList<Mark> Ideal { get; init; } = [];

    public IEnumerable<Mark> Known => Marks.Where(mark => double.IsFinite(mark.Y));
}
