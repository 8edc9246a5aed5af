using System.Xml;
using System.Xml.Linq;

namespace NumaIo.Reports.Charts;

/// <summary>Makes Skia's SVG fit for a page: scalable, named for screen readers, grouped by line, in a font that viewers have, and smaller.</summary>
internal static class SvgTidier
{
    public static XElement Tidy(XElement svg, string title, Sketch sketch)
    {
        var names = svg.Name.Namespace;
        svg.SetAttributeValue("viewBox", $"0 0 {svg.Attribute("width")?.Value} {svg.Attribute("height")?.Value}");
        svg.SetAttributeValue("role", "img");
        svg.SetAttributeValue("aria-label", string.Concat(title.Where(XmlConvert.IsXmlChar)));
        svg.SetAttributeValue("font-family", ChartFont.SvgFamily);

        // The axes always hold all the data, so the clips do nothing, and their ids would collide between the charts of a page.
        svg.Descendants(names + "clipPath").Remove();
        svg.Descendants().Attributes("clip-path").Remove();

        foreach (var text in svg.Descendants(names + "text").ToList())
        {
            text.Value = text.Value.Trim();
            text.SetAttributeValue("font-family", null);

            // Skia places every letter. The first one's place is enough.
            text.SetAttributeValue("x", text.Attribute("x")?.Value.Split(',')[0]);
            text.SetAttributeValue("y", text.Attribute("y")?.Value.Split(',')[0]);
        }

        Regroup(svg, new(sketch.Groups));
        return svg;
    }

    // Skia's own groups held only the clips.
    private static void Regroup(XElement svg, Queue<XAttribute[]> groups)
    {
        var group = svg.Name.Namespace + "g";
        var shapes = svg.Descendants().Where(element => element.Name != group).ToList();
        svg.RemoveNodes();
        var parent = svg;
        foreach (var shape in shapes)
        {
            if (shape.Attribute("fill")?.Value != Sketch.GroupColour)
            {
                parent.Add(shape);
            }
            else if (groups.Dequeue() is [_, ..] attributes)
            {
                parent = new(group, attributes);
                svg.Add(parent);
            }
            else
            {
                parent = svg;
            }
        }
    }
}
