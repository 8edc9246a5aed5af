using System.Globalization;
using System.Text.RegularExpressions;
using System.Xml;
using System.Xml.Linq;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;

namespace NumaIo.Engines.DiskSpd;

/// <summary>Reads the machine from DiskSpd's XML. Version 2.2 moved a node's masks into child elements, and renamed them and the cores.</summary>
public static partial class DiskSpdTopology
{
    /// <summary>Null when the text holds none that can be read.</summary>
    public static EngineTopology? Read(string text)
    {
        try
        {
            var topology = XElement.Parse(Section().Match(text).Value);
            return new(
                [.. topology.Elements("Group").SelectMany(CpusOf)],
                topology.Elements("Node").SelectMany(node => CpusOf(node).Select(cpu => (Cpu: cpu, Node: Number(node, "Node")))).ToDictionary(),
                [.. topology.Elements("Socket").Select(CpusOf)],
                [.. topology.Elements("Core").Concat(topology.Elements("HyperThread")).Select(CpusOf)]);
        }
        catch (Exception damage) when (damage is XmlException or FormatException or OverflowException or ArgumentException)
        {
            return null;
        }
    }

    private static CpuId[] CpusOf(XElement part) =>
        [.. part.DescendantsAndSelf().SelectMany(element => DiskSpdXmlReader.CpusOf(element).Select(cpu => cpu with { Group = Number(element, "Group") }))];

    private static int Number(XElement element, string attribute) => int.Parse(element.Attribute(attribute)?.Value ?? "", CultureInfo.InvariantCulture);

    [GeneratedRegex("<ProcessorTopology.*?</ProcessorTopology>", RegexOptions.Singleline)]
    private static partial Regex Section();
}
