using System.Globalization;
using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Investigating;

/// <summary>What an investigation suspected, tried and saw, and what that does to the sweep's findings.</summary>
public sealed class Trail
{
    private readonly CampaignFigures _figures;
    private readonly List<ConclusionStep> _conclusions;

    private Trail(CampaignFigures figures, List<Step> decisions)
    {
        _figures = figures;
        _conclusions = [.. decisions.OfType<ConclusionStep>().Where(step => step.Status != FindingStatus.Suspected)];
        Experiments = [.. decisions.OfType<ExperimentStep>()];
        OutOfBudget = decisions[^1] is ConclusionStep { Status: FindingStatus.Suspected };
    }

    public IReadOnlyList<ExperimentStep> Experiments { get; }

    public bool OutOfBudget { get; }

    public string? BudgetNote =>
        OutOfBudget ? "The budget ran out before the experiments did. A larger --budget goes on from there." : null;

    /// <summary>Null for a folder that has not been investigated.</summary>
    public static Trail? Of(CampaignFigures figures) =>
        figures.Record.Steps.Where(step => step is ExperimentStep or ConclusionStep).ToList() is [_, ..] decisions
            ? new(figures, decisions)
            : null;

    public static string Seen(ExperimentStep step) =>
        step.ChangePercent is null
            ? "too few runs count"
            : $"{BeforeAndAfter(step)}, {WithSign(step.ChangePercent)} ({Interval(step)})";

    public static string Interval(ExperimentStep step) =>
        Display.Range(WithSign(step.LowPercent), WithSign(step.HighPercent));

    private static string BeforeAndAfter(ExperimentStep step)
    {
        var (control, treatment) = (Display.Brief(step.ControlIops), Display.Brief(step.TreatmentIops));
        return control == treatment ? $"{control} IOPS both ways" : $"from {control} to {treatment} IOPS";
    }

    public static string WithSign(double? percent) =>
        percent?.ToString("+#,0'%';-#,0'%';0'%'", CultureInfo.InvariantCulture) ?? Display.Missing;

    /// <summary>When nothing was changed, an interval that stays wide is itself the answer.</summary>
    public static string Answer(ExperimentStep step) =>
        step is { Suspected: Cause.Noise, Effect: Effect.Unclear, Pairs: Contrast.MostPairs }
            ? "noisy"
            : step.Effect.Word().Replace('-', ' ');

    public static string Sentence(ExperimentStep step) => $"Tried {step.Change}: {Seen(step)}.";

    /// <summary>Beside the point's own total, IOPS of only some of its drives must say whose they are.</summary>
    public static string Sentence(ExperimentStep step, PointSummary point) =>
        step.ChangePercent is not null
        && step.Drives.Count < point.DriveCount
        && !step.Drives.All(step.Change.Split(' ').Contains)
            ? $"Tried {step.Change}: {Seen(step)} on {Display.Names(step.Drives)}."
            : Sentence(step);

    /// <summary>The sweep's findings as the experiments leave them, and one more for each cause that only they raised.</summary>
    internal List<Finding> Apply(IEnumerable<Finding> findings)
    {
        var all = findings.ToList();
        var tested = Experiments
            .Where(step => step.Finding is not null)
            .Select(step => (step.PointId, Id: step.Finding!))
            .Union(_conclusions.Select(step => (step.PointId, Id: step.Finding)));
        foreach (var (pointId, id) in tested)
        {
            if (_figures.Points.FirstOrDefault(point => point.Point.Id == pointId) is not { } point)
            {
                continue;
            }

            var position = all.FindIndex(finding =>
                finding.Id == id && finding.Experiments.Count == 0 && finding.IsAt(point)
            );
            if (position < 0)
            {
                all.Add(Tested(id, point, suspected: null));
            }
            else
            {
                all[position] = Tested(id, point, all[position]);
            }
        }

        return all;
    }

    private Finding Tested(string id, PointSummary point, Finding? suspected)
    {
        var conclusions = _conclusions.FindAll(step => (step.PointId, step.Finding) == (point.Point.Id, id));
        var cited = conclusions.SelectMany(step => step.Experiments).ToHashSet();
        var experiments = Experiments
            .Where(step => cited.Contains(step.Id) || (step.PointId, step.Finding) == (point.Point.Id, id))
            .ToList();
        var trail = Display.Sentences([.. experiments.Select(step => Sentence(step, point))]);
        var finding = suspected ?? Raised(id, point, experiments);
        finding = finding with { Experiments = experiments, Tested = point };
        var history = Display.Sentences(suspected is null ? null : $"From the sweep: {suspected.Summary}", trail);
        if (conclusions.FindAll(step => step.Status == FindingStatus.Confirmed) is [_, ..] confirmed)
        {
            return Confirmed(finding, point, confirmed) with { Detail = history };
        }

        // A cause is refuted only where it was suspected: on every one of those drives.
        var cleared = conclusions.SelectMany(step => step.Drives).ToHashSet();
        if (conclusions.Count == 0 || suspected?.Suspicion?.Drives.All(cleared.Contains) == false)
        {
            return finding with
            {
                Status = FindingStatus.Suspected,
                Detail = Display.Sentences(finding.Detail, trail, "That does not settle it."),
            };
        }

        return finding with
        {
            Status = FindingStatus.Refuted,
            Severity = Severity.Info,
            Summary = $"Ruled out with {_figures.Name(point)}: {Cause.Of(id).Name}.",
            Detail = history,
            Cause = null,
            Advice = null,
        };
    }

    private Finding Raised(string id, PointSummary point, List<ExperimentStep> experiments) =>
        new(id, Severity.Info, $"With {_figures.Name(point)}, there was a test for {Cause.Of(id).Name}.")
        {
            Points = [point.Point.Id],
            Drives = [.. experiments.SelectMany(step => step.Drives).Distinct()],
        };

    private Finding Confirmed(Finding finding, PointSummary point, List<ConclusionStep> confirmed)
    {
        var cause = Cause.Of(finding.Id);
        var claims = confirmed
            .GroupBy(step => step.CeilingIops)
            .Select(steps =>
                cause.Confirmed(Names(point, [.. steps.SelectMany(step => step.Drives).Distinct()]))
                + (steps.Key is { } ceiling ? $", at a ceiling of {Display.Brief(ceiling)} IOPS together" : "")
            );
        var module = finding.Module is { } name ? $" Traces point to {name}." : "";
        var cited = confirmed.MaxBy(step => step.LostIops)!.Experiments;
        var proof = Experiments.FirstOrDefault(step => cited.Contains(step.Id));
        var better = proof is { Flags: { } flags, Effect: Effect.Gain }
            ? $"Run with {flags}, which gave {WithSign(proof.ChangePercent)}."
            : null;
        return finding with
        {
            Status = FindingStatus.Confirmed,
            Severity = new[] { point }.WarningLevel(),
            Summary = $"Confirmed{_figures.SetUp(point)}: {string.Join("; ", claims)}.{module}",
            Cause = null,
            Advice = better ?? cause.Advice ?? finding.Advice,
            Drives = [.. confirmed.SelectMany(step => step.Drives).Distinct()],
            Proof = proof,
            LostIops = confirmed[0].LostIops is null ? null : confirmed.Sum(step => step.LostIops),
        };
    }

    private static string Names(PointSummary point, List<string> drives) =>
        drives.Count == point.DriveCount && drives.Count > 2
            ? $"all {Display.Count(drives.Count, Target.NounOf(point.Drives.Select(drive => drive.Target)))}"
            : Display.Names(drives);
}
