using System.Xml;
using System.Xml.Linq;

namespace NumaIo.Reports.Common;

/// <summary>The elements of a JUnit file.</summary>
internal static class JUnitXml
{
    public const string Failure = "failure";
    public const string Error = "error";

    public static string Document(string name, IEnumerable<XElement> suites) =>
        $"<?xml version=\"1.0\" encoding=\"utf-8\"?>\n{Counted(new XElement("testsuites", Text("name", name), suites))}\n";

    public static XElement Case(string name, string? problem, string type, string message) =>
        new(
            "testcase",
            Text("name", name),
            new XAttribute("time", 0),
            problem is null
                ? new XElement("system-out", Legal(message))
                : new XElement(problem, Text("message", message.Split('\n')[0]), Text("type", type), Legal(message))
        );

    public static XElement Suite(string name, IEnumerable<XElement> cases)
    {
        var suite = new XElement("testsuite", Text("name", name), cases);

        // CI servers keep one result for each name, which could be the passing one.
        foreach (
            var (twin, position) in suite
                .Elements()
                .GroupBy(one => (string)one.Attribute("name")!)
                .SelectMany(same => same.Select((one, position) => (one, position)))
        )
        {
            twin.Attribute("name")!.Value += position > 0 ? $" ({position + 1})" : "";
            twin.Add(Text("classname", name));
        }

        return Counted(suite);
    }

    private static XElement Counted(XElement parent)
    {
        XAttribute Count(string attribute, string element) => new(attribute, parent.Descendants(element).Count());

        parent.Add(Count("tests", "testcase"), Count("failures", Failure), Count("errors", Error));
        return parent;
    }

    private static XAttribute Text(string name, string text) => new(name, Legal(text));

    private static string Legal(string text) =>
        string.Concat(text.Select(letter => XmlConvert.IsXmlChar(letter) ? letter : '?'));
}
