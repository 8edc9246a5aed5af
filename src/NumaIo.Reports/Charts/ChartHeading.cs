namespace NumaIo.Reports.Charts;

/// <summary>A chart's title and subject, on as many lines as they need at one width.</summary>
internal sealed class ChartHeading
{
    private const int TitleSize = 15;
    private const int SubjectSize = 12;
    private const int TitleHeight = 18;
    private const int SubjectHeight = 15;
    private const int SyntheticRoom = 80;
    private const int MostLines = 4;

    private readonly bool _synthetic;
    private readonly int _room;
    private readonly List<string> _title;
    private readonly List<string> _subject;

    public ChartHeading(Chart chart, int width)
    {
        (_synthetic, _room) = (chart.Synthetic, width - (2 * Chart.Margin));
        _title = Few(Sketch.Wrap(chart.Title, TitleRoom, TitleSize, bold: true));
        _subject = Few(Sketch.Wrap(chart.Subject, _room, SubjectSize, bold: false));
    }

    /// <summary>The height that it takes beyond <see cref="Chart.Heading"/>.</summary>
    public int Extra => ((_title.Count - 1) * TitleHeight) + ((_subject.Count - 1) * SubjectHeight);

    private int TitleRoom => _room - (_synthetic ? SyntheticRoom : 0);

    public void Draw(Sketch sketch)
    {
        var y = 24;
        foreach (var line in _title)
        {
            sketch.Text(line, Chart.Margin, y, TitleRoom, TitleSize, bold: true);
            y += TitleHeight;
        }

        foreach (var line in _subject)
        {
            sketch.Text(line, Chart.Margin, y, _room, SubjectSize, Palette.Muted);
            y += SubjectHeight;
        }

        if (_synthetic)
        {
            sketch.Text("synthetic data", Chart.Margin + _room, 24, SyntheticRoom, 11, Palette.Muted, Anchor.End);
        }
    }

    // The last line takes all the rest, and is cut short when it is drawn.
    private static List<string> Few(List<string> lines) =>
        lines.Count <= MostLines ? lines : [.. lines.Take(MostLines - 1), string.Join(' ', lines.Skip(MostLines - 1))];
}
