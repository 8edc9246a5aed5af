using System.Text.RegularExpressions;
using System.Xml;
using System.Xml.Linq;
using NumaIo.Model.Health;

namespace NumaIo.Platform.Health;

/// <summary>Picks the storage and hardware faults out of Windows' System log. It reads an event's data, never its translated text.</summary>
internal static partial class EventLogDecoder
{
    private const string Whea = "Microsoft-Windows-WHEA-Logger";

    private static readonly XNamespace Events = "http://schemas.microsoft.com/win/2004/08/events/event";

    public static string Query(long after) =>
        FormattableString.Invariant(
            $"*[System[EventRecordID>{after} and (EventID=7 or EventID=11 or EventID=15 or EventID=51 or EventID=52 or EventID=129 or EventID=153 or EventID=154 or EventID=157 or Provider[@Name='{Whea}'])]]"
        );

    public static long RecordNumber(string xml) =>
        (long?)Parse(xml).Element(Events + "System")?.Element(Events + "EventRecordID")
        ?? throw new InvalidDataException("An event has no record number.");

    /// <summary>Null for an event of anything else. Other providers use the same numbers.</summary>
    public static SystemEvent? Decode(string xml, ILookup<string, string> drives)
    {
        var root = Parse(xml);
        var system = root.Element(Events + "System");
        var (provider, id) = (
            (string?)system?.Element(Events + "Provider")?.Attribute("Name") ?? "",
            (string?)system?.Element(Events + "EventID")
        );
        var data = root.Descendants(Events + "Data").Select(item => item.Value.Trim()).ToList();
        var device = data.Select(text => Device().Match(text)).FirstOrDefault(match => match.Success)?.Value;
        var ofDisk = provider.ToLowerInvariant() is "disk" or "nvmedisk";

        // This event may give only the disk's number.
        device ??=
            ofDisk && id == "157" && data.Find(text => text.Length > 0 && text.All(char.IsAsciiDigit)) is { } number
                ? $@"\Device\Harddisk{number}"
                : null;

        // Storport logs under the name of each miniport, so the device tells whether an event is its own.
        (SystemEventKind Kind, string Text)? meaning = id switch
        {
            _ when provider == Whea => (SystemEventKind.HardwareError, "Windows recorded a hardware error"),
            "129" when device is not null || provider.StartsWith("stor", StringComparison.OrdinalIgnoreCase) => (
                SystemEventKind.Reset,
                "A reset was issued"
            ),
            "11" when ofDisk || device is not null => (
                SystemEventKind.IoError,
                "The driver detected a controller error"
            ),
            "7" when ofDisk => (SystemEventKind.IoError, "The device has a bad block"),
            "51" when ofDisk => (SystemEventKind.IoError, "An error was detected during a paging operation"),
            "52" when ofDisk => (SystemEventKind.IoError, "The drive predicts its own failure"),
            "154" when ofDisk => (SystemEventKind.IoError, "An I/O operation failed with a hardware error"),
            "15" when ofDisk => (SystemEventKind.Retry, "The device was not ready"),
            "153" when ofDisk => (SystemEventKind.Retry, "An I/O operation was retried"),
            "157" when ofDisk => (SystemEventKind.Removal, "The disk was surprise removed"),
            _ => null,
        };
        return meaning is var (kind, words)
            ? new(kind, $"{provider} {id}", device is null ? words : $"{words} ({device})")
            {
                Drives = device is null ? [] : [.. drives[device]],
            }
            : null;
    }

    // Windows copies control characters from a driver's strings into the XML.
    private static XElement Parse(string xml)
    {
        try
        {
            return XElement.Parse(string.Concat(xml.Where(XmlConvert.IsXmlChar)));
        }
        catch (XmlException damage)
        {
            throw new InvalidDataException($"An event is damaged: {damage.Message}", damage);
        }
    }

    [GeneratedRegex(@"\A\\Device\\(Harddisk|RaidPort)\d+", RegexOptions.IgnoreCase)]
    private static partial Regex Device();
}
