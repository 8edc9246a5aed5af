using NumaIo.Reports.Common;

namespace NumaIo.Reports.Html;

/// <summary>The frame of a report: one file that carries its own style and script.</summary>
/// <param name="Badges">What a reader must know before trusting the figures.</param>
internal sealed record Page(string Title, string Subtitle, IReadOnlyList<string> Badges, IReadOnlyList<Section> Sections, string Footer)
{
    /// <summary>The font that the charts were laid out in.</summary>
    public Markup Fonts { get; } = new(FontFace("Arimo-Regular.ttf", 400) + FontFace("Arimo-Bold.ttf", 700));

    /// <summary>Every file in Templates/Styles. base.css comes first, so that the others can override it.</summary>
    public Markup Style { get; } =
        new(string.Concat(Resources.Names(".css").OrderBy(name => name != "base.css").Select(Resources.Text)));

    /// <summary>Every file in Templates/Scripts, each a module with its own names.</summary>
    public IReadOnlyList<Markup> Scripts { get; } =
        [.. Resources.Names(".js").Select(name => new Markup(Resources.Text(name)))];

    public string Render() => Templates.Render("page", this).Html;

    private static string FontFace(string file, int weight) =>
        $"@font-face {{ font-family: Arimo; font-weight: {weight}; src: url(data:font/ttf;base64,{Resources.Base64(file)}); }}";
}
