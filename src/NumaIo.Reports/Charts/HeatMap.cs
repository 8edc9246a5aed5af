using NumaIo.Analysis.Figures;
using NumaIo.Model.Points;
using NumaIo.Model.Text;

namespace NumaIo.Reports.Charts;

/// <param name="Text">Written in the cell.</param>
/// <param name="Exact">Given when the cell is pointed at.</param>
/// <param name="Shade">From 0 to 1. Null leaves the cell an outline.</param>
internal sealed record HeatCell(int Row, int Column, string Text, string Exact, double? Shade)
{
    /// <summary>Why it is framed, if it is.</summary>
    public string? Frame { get; init; }

    public Point? Point { get; init; }

    /// <summary>Shaded over the upper half of the range, where settings of one drive differ.</summary>
    public static HeatCell OfIops(int row, int column, PointSummary point, double? best) =>
        point.Iops is { } iops
            ? new(
                row,
                column,
                Display.Brief(iops.Mean),
                Spot.Exact(iops.Mean, "IOPS", iops.Margin),
                best > 0 ? (iops.Mean / best * 2) - 1 : 0
            )
            : new(row, column, "failed", "No run counts.", Shade: null);
}

/// <summary>A grid of shaded cells, each with its value. Columns that do not fit the width continue below.</summary>
internal sealed record HeatMap(
    string Title,
    string ColumnHeading,
    IReadOnlyList<string> Columns,
    IReadOnlyList<string> Rows,
    IReadOnlyList<HeatCell> Cells
)
{
    private const int Top = Chart.Heading + 16;
    private const int RowHeight = 26;
    private const int NamesHeight = 24;
    private const int LeastCell = 40;
    private const int MostCell = 110;
    private const double LetterWidth = 6.2;

    public Topic Topic { get; init; }

    private int BandHeight => NamesHeight + (Rows.Count * RowHeight);

    /// <summary>Null unless two cells have a value.</summary>
    public Chart? ToChart(string subject, string caption) =>
        Cells.Count(cell => cell.Shade is not null) < 2
            ? null
            : new(
                Title,
                subject,
                Bands(Chart.HalfWidth) == 1 ? Chart.HalfWidth : Chart.FullWidth,
                width => Top + (Bands(width) * BandHeight) + Chart.Margin,
                Draw
            )
            {
                Caption = caption,
                Topic = Topic,
                Points = [.. Cells.Select(cell => cell.Point?.Id).OfType<string>()],
            };

    private int Left(int width) =>
        Math.Min(width * 45 / 100, Chart.Margin + 10 + (int)(6.6 * Rows.Max(row => row.Length)));

    private int Room(int width) => width - Left(width) - Chart.Margin;

    private int Bands(int width)
    {
        var cell = Math.Max(LeastCell, 6 + (int)(LetterWidth * Columns.Max(column => column.Length)));
        return (int)Math.Ceiling((double)Columns.Count / Math.Max(1, Room(width) / cell));
    }

    private void Draw(Sketch sketch)
    {
        var left = Left(sketch.Width);
        var perBand = (int)Math.Ceiling((double)Columns.Count / Bands(sketch.Width));
        var width = Math.Min(MostCell, Room(sketch.Width) / perBand);
        (int X, int Y) Corner(int row, int column) =>
            (
                left + (column % perBand * width),
                Top + (column / perBand * BandHeight) + NamesHeight + (row * RowHeight)
            );

        sketch.Text(
            ColumnHeading,
            left + (perBand * width / 2f),
            Top - 2,
            Room(sketch.Width),
            12,
            Palette.Muted,
            Anchor.Middle
        );
        for (var column = 0; column < Columns.Count; column++)
        {
            var (x, y) = Corner(0, column);
            sketch.Text(Columns[column], x + (width / 2f), y - 6, width, 11, anchor: Anchor.Middle);
            for (var row = 0; column % perBand == 0 && row < Rows.Count; row++)
            {
                sketch.Text(Rows[row], left - 8, Corner(row, column).Y + 17, left - 12, anchor: Anchor.End);
            }
        }

        foreach (var cell in Cells.OrderBy(cell => (cell.Row, cell.Column)))
        {
            var (x, y) = Corner(cell.Row, cell.Column);
            DrawCell(sketch, cell, x, y, width);
        }
    }

    private void DrawCell(Sketch sketch, HeatCell cell, int x, int y, int width)
    {
        var inset = cell.Frame is null ? 1 : 3;
        if (cell.Frame is not null)
        {
            sketch.Box(x, y, width, RowHeight, Palette.Series[4]);
        }

        var (fill, outline) = cell.Shade is { } shade ? (Palette.HeatOf(shade), null) : (Palette.White, Palette.Rule);
        sketch.Box(x + inset, y + inset, width - (2 * inset), RowHeight - (2 * inset), fill, outline);
        sketch.Text(cell.Text, x + (width / 2f), y + 17, width, 11, Palette.OnHeat(cell.Shade ?? 0), Anchor.Middle);
        var text = Spot.Lines($"{ColumnHeading}: {Columns[cell.Column]}", cell.Exact, cell.Frame);
        sketch.Spots.Add(new(Rows[cell.Row], text, x, y, width, RowHeight) { Point = cell.Point });
    }
}
