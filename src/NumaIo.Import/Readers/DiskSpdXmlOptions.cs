using System.Xml.Linq;
using NumaIo.Engines.DiskSpd;

namespace NumaIo.Import.Readers;

/// <summary>Every element of an XML report's profile, known or not, as a setting.</summary>
internal static class DiskSpdXmlOptions
{
    /// <summary>The time span, with its targets' options filled in.</summary>
    public static DiskSpdTimeSpan Apply(DiskSpdTimeSpan span, XElement? profile, int position)
    {
        if (
            span.Request is not { } request
            || profile?.Elements("TimeSpans").Elements("TimeSpan").ElementAtOrDefault(position) is not { } echo
        )
        {
            return span;
        }

        var common = profile.Elements().Concat(echo.Elements()).SelectMany(Settings).ToList();
        var targets = request.Targets.Zip(echo.Elements("Targets").Elements("Target"), (target, element) =>
            target with
            {
                Options = DiskSpdOptions.Of(target, common.Concat(element.Elements().SelectMany(Settings))),
            }
        );
        return span with { Request = request with { Targets = [.. targets] } };
    }

    private static IEnumerable<DiskSpdSetting> Settings(XElement element)
    {
        var name = element.Name.LocalName;
        return name switch
        {
            "TimeSpans" or "Targets" or "Affinity" => [],
            "ETW" => [new(name, "true")],
            "Distribution" => [new(name, Distribution(element))],
            "ThreadTargets" =>
            [
                new(
                    name,
                    string.Join(
                        ':',
                        element
                            .Elements()
                            .Select(thread => string.Join('/', thread.Elements().Select(part => part.Value)))
                    )
                ),
            ],
            "IoRing" => [new(name, "true"), .. element.Elements().SelectMany(Settings)],
            "IoRingBatchSize" =>
            [
                new(name, element.Value + ((string?)element.Attribute("Percent") == "false" ? "" : "%")),
            ],
            _ => Leaves(element),
        };
    }

    private static IEnumerable<DiskSpdSetting> Leaves(XElement element) =>
        element
            .DescendantsAndSelf()
            .Where(leaf => !leaf.HasElements)
            .SelectMany(leaf =>
                leaf.Attributes()
                    .Select(attribute => new DiskSpdSetting($"{leaf.Name}.{attribute.Name}", attribute.Value))
                    .Prepend(new(leaf.Name.LocalName, leaf.Value.Trim()))
            );

    private static string Distribution(XElement element) =>
        (element.Element("Percent") is null ? "abs" : "pct")
        + string.Join(
            ':',
            element
                .Descendants("Range")
                .Select(range => $"{(string?)range.Attribute("IO")}/{DiskSpdOptions.Size(range.Value)}")
        );
}
