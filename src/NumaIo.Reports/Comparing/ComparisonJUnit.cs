using System.Xml.Linq;
using NumaIo.Analysis.Comparing;
using NumaIo.Model.Text;
using static NumaIo.Reports.Common.JUnitXml;

namespace NumaIo.Reports.Comparing;

/// <summary>A comparison as JUnit XML: a case for each gated figure. What exits 4 is a failure, and what exits 5 an error.</summary>
public static class ComparisonJUnit
{
    public static string Render(Comparison comparison)
    {
        var name = comparison.New.Campaign.Name + (comparison.IsSynthetic ? " (synthetic)" : "");
        return Document(name, [Suite($"{name}.compare", Cases(comparison))]);
    }

    private static IEnumerable<XElement> Cases(Comparison comparison) =>
        [
            CaseOf("verdict", comparison.Verdict, string.Join('\n', comparison.Warnings.Prepend(comparison.Summary))),
            .. comparison.Missing.Select(missing =>
                Case($"{missing.Kind.Word()} {missing.Id}", Failure, "missing", missing.Reason)
            ),
            .. from point in comparison.Points
            from change in point.Changes
            where change.Gated
            select CaseOf($"{point.New.Point.Id} {change.Metric.Label}", change, change.Metric.UnitSymbol),
            .. from point in comparison.Points
            from gate in point.Unjudged
            select CaseOf($"{point.New.Point.Id} {gate.Metric.Label}", ComparisonVerdict.Inconclusive, gate.Reason),
            .. from score in comparison.Scores
            where score.Change.Gated
            select CaseOf(score.Id, score.Change, score.Unit),
        ];

    private static XElement CaseOf(string name, Change change, string unit) =>
        CaseOf(
            name,
            change.Outcome switch
            {
                ChangeOutcome.Regression => ComparisonVerdict.Regression,
                ChangeOutcome.Inconclusive => ComparisonVerdict.Inconclusive,
                _ => ComparisonVerdict.Pass,
            },
            $"From {Display.Brief(change.Base)} to {Display.Brief(change.New)} {unit}: {change.Describe() ?? Display.Missing}, {change.Outcome.Words()}."
        );

    private static XElement CaseOf(string name, ComparisonVerdict verdict, string message) =>
        Case(
            name,
            verdict switch
            {
                ComparisonVerdict.Regression => Failure,
                ComparisonVerdict.Inconclusive => Error,
                _ => null,
            },
            verdict.Word(),
            message
        );
}
