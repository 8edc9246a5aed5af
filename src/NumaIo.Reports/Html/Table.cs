using NumaIo.Analysis.Figures;
using NumaIo.Model.Metrics;
using NumaIo.Model.Text;

namespace NumaIo.Reports.Html;

internal sealed record Heading(string Text, bool Numeric);

/// <summary>A column that is left out because every row has this value.</summary>
internal sealed record SharedValue(string Heading, string Text);

/// <summary>A table that the reader can sort.</summary>
internal sealed record Table(
    IReadOnlyList<Heading> Headings,
    IReadOnlyList<IReadOnlyList<Cell>> Rows,
    IReadOnlyList<SharedValue> Shared
)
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

    /// <summary>Leaves out the columns in which no row has a value, and says once what all rows have in common.</summary>
    public static Table Of<T>(IEnumerable<T> items, params (string Heading, Func<T, Cell> Cell)[] columns) =>
        Make(items, columns, share: true);

    /// <summary>Keeps a column whose cells are alike: in rows of different units, that is chance.</summary>
    public static Table OfMixedUnits<T>(IEnumerable<T> items, params (string Heading, Func<T, Cell> Cell)[] columns) =>
        Make(items, columns, share: false);

    private static Table Make<T>(IEnumerable<T> items, (string Heading, Func<T, Cell> Cell)[] columns, bool share)
    {
        var rows = items.Select(item => columns.Select(column => column.Cell(item)).ToList()).ToList();
        var filled = Enumerable
            .Range(0, columns.Length)
            .Where(column => rows.Exists(row => row[column].Text != Display.Missing))
            .ToList();
        var shared = filled.FindAll(column =>
            rows.TrueForAll(row => row[column].Text == rows[0][column].Text && !row[column].IsBad)
        );

        // One row, or rows that are all alike, would leave no table.
        if (!share || rows.Count == 1 || shared.Count == filled.Count)
        {
            shared.Clear();
        }

        var kept = filled.Except(shared).ToList();
        return new(
            kept.ConvertAll(column => new Heading(columns[column].Heading, rows.Exists(row => row[column].IsFigure))),
            rows.ConvertAll(row => kept.ConvertAll(column => row[column])),
            shared.ConvertAll(column => new SharedValue(columns[column].Heading, rows[0][column].Text))
        );
    }
}
