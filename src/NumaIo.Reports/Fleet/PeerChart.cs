using NumaIo.Analysis.Fleet;
using NumaIo.Model.Text;
using NumaIo.Reports.Charts;
using NumaIo.Reports.Common;

namespace NumaIo.Reports.Fleet;

/// <summary>A row for each server, slowest first, with a mark for its IOPS or for each of its drives', against the median.</summary>
internal sealed class PeerChart(PeerGroup peers, Func<Peer, bool> isNamed, int width = Chart.HalfWidth)
{
    private const int Top = Chart.Heading + 20;

    private readonly List<IGrouping<string, Peer>> _rows =
    [
        .. peers.Members.GroupBy(peer => peer.Server.Name).OrderBy(row => row.Min(peer => peer.Value.Mean)),
    ];
    private readonly double _most = Math.Max(
        1,
        Math.Max(peers.Highest.Value.Mean, peers.Median * (1 + peers.Metric.LeastChange)) * 1.03
    );

    private int LongestName => width < Chart.HalfWidth ? 15 : 24;

    private int LongestEnd => LongestName * 3 / 5;

    private int Right => width - 62;

    private int Left => 26 + (7 * Math.Min(LongestName, _rows.Max(row => row.Key.Length)));

    private int RowHeight => _rows.Count > 12 ? 16 : 26;

    private int Bottom => Top + (_rows.Count * RowHeight);

    private bool OfDrives => peers.Lowest.Drive is not null;

    public Chart ToChart() =>
        new(
            OfDrives ? "IOPS of each drive" : "Total IOPS of each server",
            Labels.Of(peers.Lowest.Point.Point),
            Chart.HalfWidth,
            _ => Bottom + 28,
            sketch => new PeerChart(peers, isNamed, sketch.Width).Draw(sketch)
        )
        {
            Variant = peers.Models,
            Caption =
                $"{peers.Models}. The band is {Display.Percent(peers.Metric.LeastChange * 100)} either side of the median, and outliers are orange, with their server in bold. "
                + (OfDrives ? "Each mark is a drive; the figure is the server's slowest." : ""),
        };

    private float X(double value) => (float)(Left + ((Right - Left) * value / _most));

    private void Draw(Sketch sketch)
    {
        var (from, to) = (
            X(peers.Median * (1 - peers.Metric.LeastChange)),
            X(peers.Median * (1 + peers.Metric.LeastChange))
        );
        sketch.Box(from, Top, to - from, Bottom - Top, Palette.Heat[1]);
        foreach (var (row, y) in _rows.Select((row, position) => (row, Top + ((position + 0.5f) * RowHeight))))
        {
            DrawRow(sketch, row, y);
        }

        sketch.Box(X(peers.Median) - 0.5f, Top - 3, 1, Bottom - Top + 3, Palette.Ink);
        sketch.Text(
            $"median {Display.Brief(peers.Median)}",
            X(peers.Median),
            Top - 7,
            120,
            11,
            Palette.Muted,
            Anchor.Middle
        );
        sketch.Box(Left, Top, 1, Bottom - Top, Palette.Muted);
        sketch.Box(Left, Bottom, Right - Left, 1, Palette.Muted);
        var step = Math.Pow(10, Math.Floor(Math.Log10(_most / 2)));
        var mostTicks = (Right - Left) / 48;
        step *= (_most / step / mostTicks) switch
        {
            > 5 => 10,
            > 2 => 5,
            > 1 => 2,
            _ => 1,
        };
        for (var tick = 0; tick * step <= _most; tick++)
        {
            sketch.Box(X(tick * step), Bottom, 1, 4, Palette.Muted);
            sketch.Text(Display.Brief(tick * step), X(tick * step), Bottom + 17, 60, 11, Palette.Muted, Anchor.Middle);
        }
    }

    private Spot SpotOf(Peer peer, float y)
    {
        var text = Spot.Lines(
            peer.Drive?.Target.Key,
            Spot.Exact(peer.Value.Mean, "IOPS", peer.Value.Margin),
            $"Median: {Spot.Exact(peers.Median, "IOPS")}",
            isNamed(peer) ? "An outlier" : null
        );
        var end = X(peer.Value.Mean);
        return OfDrives
            ? new(peer.Server.Name, text, end, y)
            : new(peer.Server.Name, text, Left, y - (RowHeight / 2f), end - Left, RowHeight);
    }

    private void DrawRow(Sketch sketch, IGrouping<string, Peer> row, float y)
    {
        var named = row.Any(isNamed);

        // Names that are too long differ at their ends.
        sketch.Text(
            row.Key.Length > LongestName
                ? $"{row.Key[..(LongestName - LongestEnd - 1)]}…{row.Key[^LongestEnd..]}"
                : row.Key,
            Left - 8,
            y + 4,
            Left - 14,
            11,
            anchor: Anchor.End,
            bold: named
        );
        sketch.Text(
            Display.Brief(row.Min(peer => peer.Value.Mean)),
            width - Chart.Margin,
            y + 4,
            48,
            11,
            anchor: Anchor.End,
            bold: named
        );
        sketch.Bars([(Left, Right, y)], 1, Palette.Grid);
        sketch.Spots.AddRange(row.OrderBy(peer => peer.Value.Mean).Select(peer => SpotOf(peer, y)));
        foreach (var marks in row.GroupBy(isNamed).OrderBy(marks => marks.Key))
        {
            var ends = marks.Select(peer => X(peer.Value.Mean));
            sketch.Bars(
                ends.Select(end => OfDrives ? (end - 1.5f, end + 1.5f, y) : (Left, end, y)),
                RowHeight * 0.6f,
                Palette.Series[marks.Key ? 1 : 0]
            );
        }
    }
}
