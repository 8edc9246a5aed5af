using System.Text.Encodings.Web;
using System.Text.Json;
using System.Text.Json.Serialization;
using System.Text.Unicode;
using System.Xml.Linq;
using NumaIo.Reports.Charts;
using NumaIo.Reports.Common;

namespace NumaIo.Reports.Html;

/// <summary>A chart on the page. One that cannot be drawn says why, and never costs the reader the rest of the report.</summary>
internal sealed record Figure(string Id, string Title, string FileName, string? Caption, bool Wide)
{
    // This encoder escapes '<', so no name can end the element that holds the values.
    private static readonly JsonSerializerOptions Json = new(JsonSerializerDefaults.Web)
    {
        Encoder = JavaScriptEncoder.Create(UnicodeRanges.All),
        DefaultIgnoreCondition = JsonIgnoreCondition.WhenWritingDefault,
    };

    /// <summary>Two drawings, of which the style sheet shows one: a chart that was only shrunk to a phone could not be read.</summary>
    public Markup? Svg { get; private init; }

    /// <summary>What chart-values.js gives for each spot.</summary>
    public Markup? Values { get; private init; }

    public string? Problem { get; private init; }

    public static Figure Of(Chart chart)
    {
        var figure = new Figure(chart.Id, chart.Title, chart.FileName, chart.Caption, chart.Width > Chart.HalfWidth);
        try
        {
            // Without its library, a half-made Skia object ends the process from its finalizer, where nothing can catch it.
            return ChartPainter.Problem is { } problem ? figure with { Problem = problem } : figure.Drawn(chart);
        }
        catch (Exception error) when (error is not OutOfMemoryException)
        {
            return figure with { Problem = error.GetBaseException().Message };
        }
    }

    private static string Classed(XElement svg, string name)
    {
        svg.SetAttributeValue("class", name);
        return svg.ToString(SaveOptions.DisableFormatting);
    }

    private static int[] Box(Spot spot) =>
        [.. new[] { spot.X, spot.Y, spot.Width, spot.Height }.Select(value => (int)MathF.Round(value))];

    private Figure Drawn(Chart chart)
    {
        var (full, narrow) = (ChartPainter.Draw(chart, chart.Width), ChartPainter.Draw(chart, Chart.NarrowWidth));
        var points = full
            .Spots.Where(spot => spot.Point is not null)
            .Select(spot => spot.Point!)
            .DistinctBy(point => point.Id)
            .ToList();
        var numbers = points
            .Select((point, number) => (point.Id, number))
            .ToDictionary(item => item.Id, item => (int?)item.number);
        var rows = full
            .Spots.Zip(narrow.Spots)
            .GroupBy(pair => (pair.First.Row, pair.First.IsKey, Line: pair.First.IsKey ? null : pair.First.Line))
            .Select(row => new
            {
                Name = row.Key.Row,
                row.Key.Line,
                Legend = row.Key.IsKey,
                Spots = row.Select(pair =>
                    new object?[]
                    {
                        pair.First.Text,
                        Box(pair.First),
                        Box(pair.Second),
                        numbers.GetValueOrDefault(pair.First.Point?.Id ?? ""),
                    }
                ),
            });
        return this with
        {
            Svg = new(Classed(full.Svg, "full") + Classed(narrow.Svg, "narrow")),
            Values = new(JsonSerializer.Serialize(new { Anchors = points.Select(Anchors.Of), Rows = rows }, Json)),
        };
    }
}
