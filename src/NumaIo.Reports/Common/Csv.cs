using System.Globalization;
using CsvHelper;

namespace NumaIo.Reports.Common;

/// <summary>A table as CSV, in which text stays text and null is empty.</summary>
internal static class Csv
{
    public static void Write<T>(
        TextWriter writer,
        IEnumerable<T> items,
        IReadOnlyList<(string Name, Func<T, object?> Value)> columns
    )
    {
        using var csv = new CsvWriter(writer, CultureInfo.InvariantCulture, leaveOpen: true);
        var rows = items.Select(item => columns.Select(column => column.Value(item)));
        foreach (var row in rows.Prepend(columns.Select(column => column.Name)))
        {
            foreach (var value in row)
            {
                csv.WriteField(
                    value is string text ? Inert(text) : Convert.ToString(value, CultureInfo.InvariantCulture)
                );
            }

            csv.NextRecord();
        }
    }

    // A spreadsheet takes a cell that starts with one of these signs as a formula, even after blanks. An apostrophe makes it text.
    private static string Inert(string text) => text.TrimStart() is ['=' or '+' or '-' or '@', ..] ? "'" + text : text;
}
