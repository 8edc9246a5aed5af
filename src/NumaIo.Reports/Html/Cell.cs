using System.Globalization;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Text;

namespace NumaIo.Reports.Html;

/// <summary>One value of a table.</summary>
internal sealed record Cell(string Text)
{
    /// <summary>What it sorts by. Null for text, which sorts by its words and the numbers among them.</summary>
    public double? Value { get; private init; }

    /// <summary>The value for the page, unless the text is a plain number, which the page reads for itself.</summary>
    public string? Sort => IsPlain ? null : Value?.ToString("G9", CultureInfo.InvariantCulture);

    public bool IsFigure { get; private init; }

    /// <summary>Bad news keeps its column, even when every row has it.</summary>
    public bool IsBad { get; private init; }

    /// <summary>Whether it is drawn as a verdict's badge.</summary>
    public bool IsVerdict { get; init; }

    /// <summary>The anchor that it leads to.</summary>
    public string? Link { get; init; }

    private bool IsPlain { get; init; }

    public static implicit operator Cell(string? text) => new(string.IsNullOrEmpty(text) ? Display.Missing : text);

    public static Cell Number(double? value, int decimals = 0) => Plain(value, Display.Number(value, decimals));

    public static Cell Percent(double? value, int decimals = 0) => Plain(value, Display.Percent(value, decimals));

    public static Cell Interval(Estimate? figure) =>
        figure?.Margin is { } margin ? Plain(margin, "±" + Display.Number(margin)) : Display.Missing;

    public static Cell Of(double? value, string text) => new(text) { Value = value, IsFigure = value is not null };

    /// <summary>Words that have an order other than the alphabet's.</summary>
    public static Cell Ranked(double? rank, string text, bool bad = false) => new(text) { Value = rank, IsBad = bad };

    /// <summary>Words for a member of an enum that is declared from the best to the worst.</summary>
    public static Cell Graded<T>(T grade, T firstBad, string? text = null)
        where T : struct, Enum =>
        Ranked(
            Array.IndexOf(Enum.GetValues<T>(), grade),
            text ?? grade.Word().Replace('-', ' '),
            bad: grade.CompareTo(firstBad) >= 0
        );

    private static Cell Plain(double? value, string text) => Of(value, text) with { IsPlain = true };
}
