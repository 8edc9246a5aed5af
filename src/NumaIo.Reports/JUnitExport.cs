using System.Xml;
using System.Xml.Linq;
using NumaIo.Analysis;
using NumaIo.Analysis.Rules;
using NumaIo.Analysis.Validation;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Reports;

/// <summary>
/// A campaign as JUnit XML: a suite for each drive, one for the server and one for the campaign itself.
/// What is inconclusive is an error, never a skipped test, which CI servers show as green.
/// </summary>
public static class JUnitExport
{
    private const string Failure = "failure";
    private const string Error = "error";

    public static string Render(CampaignAnalysis analysis)
    {
        var name = analysis.Record.Campaign.Name + (analysis.Record.IsSynthetic ? " (synthetic)" : "");
        var suites = (analysis.Verdicts?.All ?? [])
            .GroupBy(verdict => verdict.Drive ?? "server")
            .Select(drive => Suite($"{name}.{drive.Key}", drive.Select(Case)))
            .Append(Suite($"{name}.campaign", CampaignCases(analysis)));
        return $"<?xml version=\"1.0\" encoding=\"utf-8\"?>\n{Counted(new XElement("testsuites", Text("name", name), suites))}\n";
    }

    private static IEnumerable<XElement> CampaignCases(CampaignAnalysis analysis)
    {
        var record = analysis.Record;
        yield return Case(
            "complete",
            record.State == CampaignState.Complete && record.Damaged.Count == 0 && record.ManifestDamage is null
                ? null
                : Error,
            "unfinished",
            $"The campaign is {record.State.Word()}, with {Display.Count(record.Damaged.Count, "damaged file")}."
        );

        var failed = record.FailedSteps.ToList();
        yield return Case(
            "steps",
            failed.Count > 0 ? Error : null,
            "step-failed",
            failed.Count > 0
                ? string.Join('\n', failed.Select(step => $"{step.Slot()}: {step.Failure}"))
                : $"{Display.Count(record.Steps.Count, "step")} on record."
        );

        var errors = analysis.Findings.Where(finding => finding.Severity == Severity.Error).ToList();
        yield return Case(
            "findings",
            errors.Count > 0 ? Error : null,
            "finding",
            errors.Count > 0
                ? string.Join('\n', errors.Select(finding => $"{finding.Id}: {finding.Message}"))
                : "No finding is an error."
        );
    }

    private static XElement Case(Verdict verdict) =>
        Case(
            verdict.Title,
            verdict.Result switch
            {
                VerdictResult.Pass => null,
                VerdictResult.Fail => Failure,
                _ => Error,
            },
            verdict.Result.Word(),
            verdict.Message
        );

    private static XElement Case(string name, string? problem, string type, string message) =>
        new(
            "testcase",
            Text("name", name),
            new XAttribute("time", 0),
            problem is null
                ? new XElement("system-out", Legal(message))
                : new XElement(problem, Text("message", message.Split('\n')[0]), Text("type", type), Legal(message))
        );

    private static XElement Suite(string name, IEnumerable<XElement> cases)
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
