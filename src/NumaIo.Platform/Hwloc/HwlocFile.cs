using System.Globalization;
using System.Xml;
using System.Xml.Linq;
using NumaIo.Model;

namespace NumaIo.Platform.Hwloc;

/// <summary>Loads hwloc's XML within bounds, and reads its objects' attributes. A bad value throws an <see cref="XmlException"/> that gives its line.</summary>
internal static class HwlocFile
{
    public const int LargestIndex = (1 << 16) - 1;

    private const int MostCharacters = 64 << 20;
    private const int DeepestNesting = 100;

    public static XElement Load(string xml)
    {
        if (xml.Length > MostCharacters)
        {
            throw new XmlException($"It is larger than {MostCharacters >> 20} MiB.");
        }

        var settings = new XmlReaderSettings { DtdProcessing = DtdProcessing.Ignore, XmlResolver = null, CheckCharacters = false };
        using (var scout = XmlReader.Create(new StringReader(xml), settings))
        {
            while (scout.Read())
            {
                if (scout.Depth > DeepestNesting)
                {
                    throw new XmlException($"Its elements nest more than {DeepestNesting} deep.");
                }
            }
        }

        using var reader = XmlReader.Create(new StringReader(xml), settings);
        return XElement.Load(reader, LoadOptions.SetLineInfo);
    }

    public static NumaIoException Invalid(string fileName, XmlException cause) => new(
        "hwloc-invalid", $"{fileName} cannot be read as an hwloc export. {cause.Message} Export it again with: lstopo --of xml machine.xml", cause: cause);

    public static XmlException Fault(this XElement element, string problem) => new($"Line {((IXmlLineInfo)element).LineNumber}: {problem}.");

    public static string? Text(this XElement element, string attribute) => (string?)element.Attribute(attribute);

    public static string? Kind(this XElement element) => element.Text("type");

    public static string? Subtype(this XElement element) => element.Text("subtype") ?? element.Info("Type");

    public static string? Info(this XElement element, string name) =>
        element.Elements("info").FirstOrDefault(info => info.Text("name") == name)?.Text("value")?.Trim() is { Length: > 0 } value ? value : null;

    public static long? Number(this XElement element, string attribute) => element.Text(attribute) is { } text
        ? ParseNumber(text) ?? throw element.Fault($"{attribute} is not a whole number")
        : null;

    public static long? ParseNumber(string? text) => long.TryParse(text, NumberStyles.None, CultureInfo.InvariantCulture, out var number) ? number : null;

    public static int OsIndex(this XElement element) => element.Number("os_index") is <= LargestIndex and var index
        ? (int)index
        : throw element.Fault($"a {element.Kind()} needs an os_index from 0 to {LargestIndex}");

    /// <summary>Null when the attribute is absent.</summary>
    public static HwlocBitmap? Bitmap(this XElement element, string attribute) => element.Text(attribute) is { } text
        ? HwlocBitmap.Parse(text) ?? throw element.Fault($"{attribute} is not an hwloc bitmap")
        : null;
}
