using ScottPlot;

namespace NumaIo.Reports.Charts;

/// <summary>Brings a series of any length down to what a chart can hold, and keeps every dip and peak.</summary>
internal static class Envelope
{
    public const int MostMarks = 360;

    /// <summary>The unit of the time axis for a run of this length.</summary>
    public static (int Seconds, string Name) UnitFor(int seconds) =>
        seconds switch
        {
            <= 600 => (1, "Seconds"),
            <= 3 * 3600 => (60, "Minutes"),
            _ => (3600, "Hours"),
        };

    /// <summary>For each stretch of time the mean, lowest and highest second of these series. NaN where none was measured.</summary>
    public static List<Mark> Of(IReadOnlyList<IReadOnlyList<double>> series, int unitSeconds)
    {
        var length = series.Max(values => (int?)values.Count) ?? 0;
        var width = ((length - 1) / MostMarks) + 1;
        List<Mark> marks = [];
        for (var first = 0; first < length; first += width)
        {
            var count = Math.Min(width, length - first);
            var known = series.SelectMany(values => values.Skip(first).Take(count)).Where(double.IsFinite).ToList();
            var middle = (first + (count / 2.0)) / unitSeconds;
            marks.Add(
                known.Count == 0
                    ? new(middle, double.NaN)
                    : new(middle, known.Average()) { Range = (known.Min(), known.Max()) }
            );
        }

        return marks;
    }

    /// <summary>Its outline keeps a dip of one mark visible.</summary>
    public static void AddBand(Plot plot, Line line)
    {
        if (!line.Marks.Any(mark => mark.Range?.Low < mark.Range?.High))
        {
            return;
        }

        for (var first = 0; first < line.Marks.Count; first++)
        {
            var unbroken = line.Marks.Skip(first).TakeWhile(mark => mark.Range is not null).ToList();
            if (unbroken.Count == 0)
            {
                continue;
            }

            var lows = unbroken.Select(mark => new Coordinates(mark.X, mark.Range!.Value.Low));
            var highs = unbroken.Select(mark => new Coordinates(mark.X, mark.Range!.Value.High));
            var band = plot.Add.Polygon([.. lows, .. highs.Reverse()]);
            band.FillColor = LineLook.Colour(line.Style).WithAlpha(0.2);
            band.LineColor = LineLook.Colour(line.Style).WithAlpha(0.7);
            band.LineWidth = 0.8f;
            first += unbroken.Count;
        }
    }
}
