namespace NumaIo.Reports.Html;

/// <summary>One part of a page.</summary>
/// <param name="Id">Its anchor, and the name of its template.</param>
internal sealed record Section(string Id, string Title, Markup Body)
{
    /// <summary>Sections too small for a place of their own in the navigation.</summary>
    public IReadOnlyList<Section> Parts { get; private init; } = [];

    public static Section Of(string id, string title, object model) => new(id, title, Templates.Render(id, model));

    /// <summary>The first that is not null, with the others as its parts.</summary>
    public static Section? Merge(params Section?[] sections) =>
        sections.OfType<Section>().ToArray() is [var first, .. var others] ? first with { Parts = others } : null;
}
