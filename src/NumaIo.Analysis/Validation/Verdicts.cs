using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Health;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Health;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Validation;

/// <summary>A drive's verdicts, of which there is at least one.</summary>
public sealed record DriveVerdicts(Target Target, DriveSpec? Spec, IReadOnlyList<Verdict> Verdicts)
{
    public string? Firmware { get; init; }

    public VerdictResult Result => Verdicts.Max(verdict => verdict.Result);

    public string Passed => $"{Verdicts.Count(verdict => verdict.Result == VerdictResult.Pass)} of {Verdicts.Count}";

    /// <summary>Whether its spec names a model or capacity that the drive is known not to have.</summary>
    public bool IsMismatched => Target.Model is not null && Spec?.Matches(Target) == false;
}

/// <summary>Pass or fail, for a campaign that asks for it.</summary>
/// <param name="Server">The requirements that hold for the server as a whole.</param>
/// <param name="Unfinished">Why the campaign cannot pass as it stands, whatever its verdicts are.</param>
public sealed record Verdicts(IReadOnlyList<DriveVerdicts> Drives, IReadOnlyList<Verdict> Server, string? Unfinished)
{
    /// <summary>The names of the specs that stood in for the folder's own. Null when none did.</summary>
    public IReadOnlyList<string>? Rejudged { get; init; }

    /// <summary>Which ratings have no verdict, since a pass says nothing of them. Null when all have one.</summary>
    public string? LeftOut { get; init; }

    /// <summary>A spec that is named on its own is applied to any drive, which a reader must be told.</summary>
    public string? Mismatch =>
        Drives.Where(drive => drive.IsMismatched).ToList() is [var first, ..] others
            ? $"The spec {first.Spec!.Name} is for another model or capacity than {Target.List(others.Select(drive => drive.Target))}."
            : null;

    public IEnumerable<Verdict> All => Drives.SelectMany(drive => drive.Verdicts).Concat(Server);

    public VerdictResult Overall =>
        All.Select(verdict => verdict.Result)
            .Append(Unfinished is null ? VerdictResult.Pass : VerdictResult.Inconclusive)
            .Max();

    /// <summary>Null when the campaign asks for no verdicts, or takes the built-in specs and has neither a figure to judge nor a drive in doubt.</summary>
    public static Verdicts? Of(CampaignFigures analysis, IReadOnlyList<Finding> findings)
    {
        var record = analysis.Record;
        if (record.ManifestDamage is { } damage)
        {
            return new(
                [],
                [],
                $"Nothing can be judged, because {damage.Path} is damaged, and it holds any specs and requirements."
            );
        }

        if (record.Campaign.Validation is not { } settings)
        {
            return null;
        }

        var trials = new Trials(analysis, settings);
        var figures = trials.All().Select(trial => Judge.Of(trial, findings)).ToLookup(verdict => verdict.Drive);
        var health = DriveHealth.Of(record).ToDictionary(drive => drive.Target.Key);
        var anySpec = settings.Named
            ? settings.Specs.Count > 0
            : figures.Count == 0 || trials.Targets.Any(target => settings.SpecOf(target) is not null);
        var drives = trials.Targets.Select(target => new DriveVerdicts(
            target,
            settings.SpecOf(target),
            [
                Errors(record, target.Key),
                .. health.TryGetValue(target.Key, out var known) ? [Health(known)] : Array.Empty<Verdict>(),
                .. anySpec && !figures[target.Key].Any(verdict => verdict.Goal?.Rating is not null)
                    ? [Unrated(target, settings.SpecOf(target))]
                    : Array.Empty<Verdict>(),
                .. figures[target.Key],
            ]
        )
        {
            Firmware = FirmwareOf(record, target),
        });
        var verdicts = new Verdicts([.. drives], [.. figures[null]], WhyUnfinished(record))
        {
            Rejudged = settings.Rejudged ? [.. settings.Specs.Select(spec => spec.Name)] : null,
            LeftOut = NotJudged(trials, settings),
        };
        return
            settings.Named
            || figures.Count > 0
            || verdicts.All.Any(verdict => verdict is { Requirement: not Verdict.Spec, Result: not VerdictResult.Pass })
            ? verdicts
            : null;
    }

    public string Summary()
    {
        var noun = Target.NounOf(Drives.Select(drive => drive.Target));
        string?[] sentences =
        [
            Drives.Count == 0
                ? null
                : $"Of {Display.Count(Drives.Count, noun)}: {Tally(Drives.Select(drive => drive.Result))}.",
            Server.Count == 0
                ? null
                : $"Of {Display.Count(Server.Count, "requirement")} on the server: {Tally(Server.Select(verdict => verdict.Result))}.",
            Unfinished,
            LeftOut,
            Rejudged is null ? null : $"Judged by {Display.Names(Rejudged)}, as --spec asks.",
        ];
        return string.Join(' ', sentences.OfType<string>());
    }

    private static string? NotJudged(Trials trials, ValidationSettings settings)
    {
        var sentences = settings.PassedOver(trials.Targets).ToList();
        if (trials.LeftOut().Select(rating => rating.Describe()).Distinct().ToList() is [_, ..] ratings)
        {
            sentences.Add($"Rated but not run, and left out by \"onlyMeasured\": {string.Join("; ", ratings)}.");
        }

        return sentences.Count == 0 ? null : string.Join(' ', sentences);
    }

    private static string? FirmwareOf(CampaignRecord record, Target target) =>
        record
            .Boots.SelectMany(boot => boot.Machine.Drives)
            .LastOrDefault(known => known.Serial == target.Key)
            ?.Firmware;

    private static string Tally(IEnumerable<VerdictResult> results) =>
        string.Join(
            ", ",
            results
                .GroupBy(result => result)
                .OrderByDescending(same => same.Key)
                .Select(same =>
                    $"{same.Count()} {same.Key switch { VerdictResult.Pass => "passed", VerdictResult.Fail => "failed", _ => "inconclusive" }}"
                )
        );

    private static string? WhyUnfinished(CampaignRecord record) =>
        record switch
        {
            { State: not CampaignState.Complete } => $"The campaign is {record.State.Word()} and not finished.",
            { Damaged.Count: > 0 } => "Part of the results folder is damaged and was left out.",
            { HasFailures: true } => "A step failed and has not been retried with success.",
            _ => null,
        };

    private static Verdict Errors(CampaignRecord record, string drive) =>
        DriveFaults.Of(record, drive) switch
        {
            [var first, .. var more] => new(
                drive,
                Verdict.Errors,
                VerdictResult.Fail,
                $"{first}.{(more.Length > 0 ? $" {more[^1]}." : "")}"
            ),
            _ when !record.Runs.Any(run =>
                    run.Drives.Any(result => result.Key == drive && result.Measurement is not null)
                ) => new(drive, Verdict.Errors, VerdictResult.Inconclusive, "Not measured: no run of it gave figures."),
            _ when DriveHealth
                    .EventsOf(record)
                    .Any(entry => entry is { Kind: SystemEventKind.Reset, Drives.Count: 0 }) => new(
                drive,
                Verdict.Errors,
                VerdictResult.Inconclusive,
                "The system log has a reset that could not be tied to a drive, so it may have been this one's."
            ),
            _ when record.Manifest.Imported => new(
                drive,
                Verdict.Errors,
                VerdictResult.Pass,
                "Its reports show no I/O error. A reset may have gone unseen, since an import has no system log."
            ),
            _ => new(
                drive,
                Verdict.Errors,
                VerdictResult.Pass,
                DriveHealth.LogUnknown(record) is { } reason
                    ? $"No I/O error or disappearance. A reset may have gone unseen, since the system log is unknown: {reason}."
                    : "No I/O error, reset or disappearance."
            ),
        };

    private static Verdict Health(DriveHealth health)
    {
        var (result, message) = health switch
        {
            { Warnings.Count: > 0 } => (VerdictResult.Fail, $"Critical warning: {string.Join(", ", health.Warnings)}."),
            { NewMediaErrors: > 0 } => (
                VerdictResult.Fail,
                $"Its count of media errors rose by {Display.Number(health.NewMediaErrors)}."
            ),
            { Unknown: { } reason } => (VerdictResult.Inconclusive, $"Its health is unknown: {reason}."),
            _ => (VerdictResult.Pass, "No critical warning and no new media error."),
        };
        return new(health.Target.Key, Verdict.Health, result, message);
    }

    private static Verdict Unrated(Target target, DriveSpec? spec) =>
        new(
            target.Key,
            Verdict.Spec,
            VerdictResult.Inconclusive,
            (spec, target) switch
            {
                (not null, _) => $"The campaign measures no rating of {spec.Name}.",
                (_, { Model: null, SizeBytes: null }) =>
                    "Its model and capacity are unknown, so no spec matches it. Name one spec alone, which then holds for every drive.",
                _ => $"No spec matches {target.Model ?? "it"} at {Display.Capacity(target.SizeBytes)}.",
            }
        );
}
