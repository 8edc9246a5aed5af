using NumaIo.Analysis;
using NumaIo.Analysis.Investigating;
using NumaIo.Model.Text;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Sections;

/// <summary>The trail of an investigation: suspected, tried, seen.</summary>
internal static class ExperimentsSection
{
    public static Section? Of(CampaignAnalysis analysis)
    {
        if (analysis.Trail is not { Experiments.Count: > 0 } trail)
        {
            return null;
        }

        var table = Table.Of(
            trail.Experiments,
            ("Suspected", step => step.Suspected),
            ("Tried", step => step.Change),
            ("Measured on", step => Display.Names(step.Drives)),
            ("Control IOPS", step => Cell.Number(step.ControlIops)),
            ("Treatment IOPS", step => Cell.Number(step.TreatmentIops)),
            ("Change", step => Cell.Of(step.ChangePercent, Trail.WithSign(step.ChangePercent))),
            ("95% interval", step =>
                step.ChangePercent is null ? Display.Missing : Cell.Ranked(step.LowPercent, Trail.Interval(step))
            ),
            ("Pairs", step => Cell.Number(step.Pairs)),
            ("Answer", step => Trail.Answer(step)),
            ("Flags", step => step.Flags)
        );
        return Section.Of("experiments", "Experiments", new { Table = table, Note = trail.BudgetNote });
    }
}
