using System.Collections.Concurrent;
using System.Text.Encodings.Web;
using System.Text.Unicode;
using Fluid;
using Fluid.Values;
using NumaIo.Reports.Charts;
using NumaIo.Reports.Common;

namespace NumaIo.Reports.Html;

/// <summary>HTML that is already safe. It is the only kind of value that a template does not escape.</summary>
internal sealed record Markup(string Html);

/// <summary>Renders the Liquid templates. A table or chart that a template prints is rendered by its own template.</summary>
internal static class Templates
{
    private static readonly ConcurrentDictionary<string, IFluidTemplate> Parsed = new();
    private static readonly HtmlEncoder Encoder = HtmlEncoder.Create(UnicodeRanges.All);
    private static readonly TemplateOptions Options = CreateOptions();

    public static Markup Render(string name, object model) =>
        new(Parsed.GetOrAdd(name, Parse).Render(new TemplateContext(model, Options), Encoder));

    private static IFluidTemplate Parse(string name) => new FluidParser().Parse(Resources.Text(name + ".liquid"));

    private static TemplateOptions CreateOptions()
    {
        // The templates are our own, so they may read any property of their models.
        var options = new TemplateOptions { MemberAccessStrategy = new UnsafeMemberAccessStrategy() };
        options.ValueConverters.Add(value => value switch
        {
            Markup markup => Verbatim(markup),
            Table table => Verbatim(Render("table", new { table.Headings, table.Rows, table.Shared })),
            Chart chart => Verbatim(Render("figure", Figure.Of(chart))),
            Commands commands => Verbatim(Render("commands", new { commands.Text, commands.Warning, commands.Notes })),
            _ => null,
        });
        return options;
    }

    private static StringValue Verbatim(Markup markup) => new(markup.Html, encode: false);
}
