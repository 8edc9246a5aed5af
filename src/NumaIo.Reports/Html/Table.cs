using System.Globalization;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Metrics;
using NumaIo.Model.Text;

namespace NumaIo.Reports.Html;

/// <param name="Sort">The number that the cell sorts by, when it is not text.</param>
internal sealed record Cell(string Text, string? Sort = null)
{
    public static implicit operator Cell(string? text) => new(string.IsNullOrEmpty(text) ? Display.Missing : text);

    public static Cell Number(double? value, int decimals = 0) => Of(value, Display.Number(value, decimals));

    public static Cell Percent(double? value, int decimals = 0) => Of(value, Display.Percent(value, decimals));

    public static Cell Interval(Estimate? figure) =>
        figure?.Margin is { } margin ? Of(margin, "±" + Display.Number(margin)) : Display.Missing;

    public static Cell Of(double? value, string text) => new(text, value?.ToString("G9", CultureInfo.InvariantCulture));
}

internal sealed record Heading(string Text, bool Numeric);

/// <summary>A table that the reader can sort.</summary>
internal sealed record Table(IReadOnlyList<Heading> Headings, IReadOnlyList<IReadOnlyList<Cell>> Rows)
{
    public static IEnumerable<(string, Func<T, Cell>)> Columns<T>(
        IEnumerable<Metric> metrics,
        Func<T, Metric, Estimate?> figure
    )
    {
        foreach (var metric in metrics)
        {
            var decimals = metric.Unit switch
            {
                MetricUnit.MibPerSecond => 1,
                MetricUnit.Microseconds => 2,
                _ => 3,
            };
            yield return (metric.Heading, item => Cell.Number(figure(item, metric)?.Mean, decimals));
        }
    }

    /// <summary>Leaves out the columns in which no row has a value.</summary>
    public static Table Of<T>(IEnumerable<T> items, params (string Heading, Func<T, Cell> Cell)[] columns)
    {
        var rows = items.Select(item => columns.Select(column => column.Cell(item)).ToList()).ToList();
        var kept = Enumerable
            .Range(0, columns.Length)
            .Where(column => rows.Exists(row => row[column].Text != Display.Missing))
            .ToList();
        return new(
            [
                .. kept.Select(column => new Heading(
                    columns[column].Heading,
                    rows.Exists(row => row[column].Sort is not null)
                )),
            ],
            [.. rows.Select(row => kept.ConvertAll(column => row[column]))]
        );
    }
}
