using System.Xml.Linq;
using NumaIo.Analysis;
using NumaIo.Analysis.Rules;
using NumaIo.Analysis.Validation;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using static NumaIo.Reports.Common.JUnitXml;

namespace NumaIo.Reports;

/// <summary>
/// A campaign as JUnit XML: a suite for each drive, one for the server and one for the campaign itself.
/// What is inconclusive is an error, never a skipped test, which CI servers show as green.
/// </summary>
public static class JUnitExport
{
    public static string Render(CampaignAnalysis analysis)
    {
        var name = analysis.Record.Campaign.Name + (analysis.Record.IsSynthetic ? " (synthetic)" : "");
        name += analysis.Verdicts?.Rejudged is { } specs ? $" (judged by {Display.List(specs)})" : "";
        var suites = (analysis.Verdicts?.All ?? [])
            .GroupBy(verdict => verdict.Drive ?? "server")
            .Select(drive => Suite($"{name}.{drive.Key}", drive.Select(CaseOf)))
            .Append(Suite($"{name}.campaign", CampaignCases(analysis)));
        return Document(name, suites);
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

    private static XElement CaseOf(Verdict verdict) =>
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
}
