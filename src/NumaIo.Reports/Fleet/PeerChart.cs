using NumaIo.Analysis.Fleet;
using NumaIo.Model.Text;
using NumaIo.Reports.Charts;
using NumaIo.Reports.Common;

namespace NumaIo.Reports.Fleet;

/// <summary>A row for each server, slowest first, with a mark for its IOPS or for each of its drives', against the median.</summary>
internal sealed class PeerChart(PeerGroup peers, Func<Peer, bool> isNamed)
{
    private const int LongestName = 24;
    private const int Right = Chart.HalfWidth - 62;
    private const int Top = Chart.Heading + 20;

    private readonly List<IGrouping<string, Peer>> _rows = [.. peers.Members.GroupBy(peer => peer.Server.Name).OrderBy(row => row.Min(peer => peer.Value.Mean))];
    private readonly double _most = Math.Max(1, Math.Max(peers.Highest.Value.Mean, peers.Median * (1 + peers.Metric.LeastChange)) * 1.03);

    private int Left => 26 + (7 * Math.Min(LongestName, _rows.Max(row => row.Key.Length)));

    private int RowHeight => _rows.Count > 12 ? 16 : 26;

    private int Bottom => Top + (_rows.Count * RowHeight);

    private bool OfDrives => peers.Lowest.Drive is not null;

    public Chart ToChart() => new(OfDrives ? "IOPS of each drive" : "Total IOPS of each server", Labels.Of(peers.Lowest.Point.Point), Chart.HalfWidth, Bottom + 28, Draw)
    {
        Caption = $"{peers.Models}. The band is {Display.Percent(peers.Metric.LeastChange * 100)} either side of the median, and outliers are orange. "
            + (OfDrives ? "Each mark is a drive; the figure is the server's slowest." : ""),
    };

    private float X(double value) => (float)(Left + ((Right - Left) * value / _most));

    private void Draw(Sketch sketch)
    {
        var (from, to) = (X(peers.Median * (1 - peers.Metric.LeastChange)), X(peers.Median * (1 + peers.Metric.LeastChange)));
        sketch.Box(from, Top, to - from, Bottom - Top, Palette.Heat[1]);
        foreach (var (row, y) in _rows.Select((row, position) => (row, Top + ((position + 0.5f) * RowHeight))))
        {
            DrawRow(sketch, row, y);
        }

        sketch.Box(X(peers.Median) - 0.5f, Top - 3, 1, Bottom - Top + 3, Palette.Ink);
        sketch.Text($"median {Display.Brief(peers.Median)}", X(peers.Median), Top - 7, 120, 11, Palette.Muted, Anchor.Middle);
        sketch.Box(Left, Top, 1, Bottom - Top, Palette.Muted);
        sketch.Box(Left, Bottom, Right - Left, 1, Palette.Muted);
        var step = Math.Pow(10, Math.Floor(Math.Log10(_most / 2)));
        step *= (_most / step) switch { > 12 => 5, > 6 => 2, _ => 1 };
        for (var tick = 0; tick * step <= _most; tick++)
        {
            sketch.Box(X(tick * step), Bottom, 1, 4, Palette.Muted);
            sketch.Text(Display.Brief(tick * step), X(tick * step), Bottom + 17, 60, 11, Palette.Muted, Anchor.Middle);
        }
    }

    private void DrawRow(Sketch sketch, IGrouping<string, Peer> row, float y)
    {
        var named = row.Any(isNamed);

        // Names that are too long differ at their ends.
        sketch.Text(row.Key.Length > LongestName ? $"{row.Key[..9]}…{row.Key[^14..]}" : row.Key, Left - 8, y + 4, Left - 14, 11, anchor: Anchor.End, bold: named);
        sketch.Text(Display.Brief(row.Min(peer => peer.Value.Mean)), Chart.HalfWidth - 14, y + 4, 48, 11, anchor: Anchor.End, bold: named);
        sketch.Bars([(Left, Right, y)], 1, Palette.Grid);
        foreach (var marks in row.GroupBy(isNamed).OrderBy(marks => marks.Key))
        {
            var ends = marks.Select(peer => X(peer.Value.Mean));
            sketch.Bars(ends.Select(end => OfDrives ? (end - 1.5f, end + 1.5f, y) : (Left, end, y)), RowHeight * 0.6f, Palette.Series[marks.Key ? 1 : 0]);
        }
    }
}
