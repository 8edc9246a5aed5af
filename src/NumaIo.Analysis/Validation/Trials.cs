using NumaIo.Analysis.Figures;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;

namespace NumaIo.Analysis.Validation;

/// <summary>One goal that a campaign sets out to test.</summary>
/// <param name="Drive">Null for the server.</param>
/// <param name="Workload">Null when the campaign has none that the goal speaks of.</param>
/// <param name="Scope">Null when the campaign does not measure it at all.</param>
/// <param name="Point">Null when it has no run.</param>
internal sealed record Trial(
    string? Drive,
    Goal Goal,
    Workload? Workload,
    Scope? Scope,
    string? NumaProfile,
    PointSummary? Point,
    bool Paced = false
)
{
    /// <summary>Why it has no workload, where that is not for want of one in a campaign.</summary>
    public string? Absence { get; init; }

    public IReadOnlyList<string> ExtraArguments { get; init; } = [];
}

/// <summary>Lists the trials from the campaign and not from its results, so that one that never ran is missed by no verdict.</summary>
internal sealed class Trials(CampaignFigures analysis, ValidationSettings settings)
{
    private readonly Campaign _campaign = analysis.Record.Campaign;

    /// <summary>In sweep order. A drive that has no run is known only from the machine.</summary>
    public IReadOnlyList<Target> Targets { get; } = TargetsOf(analysis);

    private int Together =>
        _campaign.DriveCounts.Count == 0
            ? Targets.Count
            : _campaign.DriveCounts.Where(count => count <= Targets.Count).DefaultIfEmpty(Targets.Count).Max();

    public IEnumerable<Trial> All()
    {
        if (analysis.Record.Manifest.Imported)
        {
            return Targets.SelectMany(target =>
                ImportedTrials.Of(analysis, target.Key, settings.SpecOf(target)?.Ratings ?? [])
            );
        }

        var ofDrives = Targets.SelectMany(
            (target, position) =>
                Goals(target).SelectMany(goal => Spread(target.Key, goal.Goal, goal.Workloads, Scopes(position)))
        );
        var ofServer = Required(ofServer: true)
            .SelectMany(goal => Spread(null, goal.Goal, goal.Workloads, [Together > 1 ? Scope.Together : Scope.Alone]));
        return ofDrives.Concat(ofServer);
    }

    /// <summary>The ratings that <c>onlyMeasured</c> keeps out of every trial.</summary>
    public IEnumerable<Rating> LeftOut() =>
        Targets
            .Select(settings.SpecOf)
            .Distinct()
            .SelectMany(spec => spec?.Ratings ?? [])
            .Where(rating => settings.OnlyMeasured && rating.Among(_campaign).Count == 0);

    private static List<Target> TargetsOf(CampaignFigures analysis)
    {
        var record = analysis.Record;
        var measured = analysis
            .Points.SelectMany(point => point.Drives)
            .Select(drive => drive.Target)
            .DistinctBy(target => target.Key)
            .ToList();
        var others = record
            .Boots.SelectMany(boot => boot.Machine.Drives)
            .Where(drive => drive.Serial is not null && record.Manifest.DriveOrder.Contains(drive.Serial))
            .Select(drive => new Target
            {
                Kind = TargetKind.Raw,
                Serial = drive.Serial,
                Path = drive.Path,
                Model = drive.Model,
                SizeBytes = drive.CapacityBytes,
            });
        var order = record.Manifest.DriveOrder.ToList();
        return
        [
            .. measured
                .Concat(others)
                .DistinctBy(target => target.Key)
                .OrderBy(target => (uint)order.IndexOf(target.Key)),
        ];
    }

    private IEnumerable<(Goal Goal, IReadOnlyList<Workload> Workloads)> Goals(Target target) =>
        (settings.SpecOf(target)?.Ratings ?? [])
            .Select(rating => (Goal: new Goal(rating.Metric, rating.Rated, rating), Workloads: rating.Among(_campaign)))
            .Where(goal => goal.Workloads.Count > 0 || !settings.OnlyMeasured)
            .Concat(Required(ofServer: false));

    private IEnumerable<(Goal Goal, IReadOnlyList<Workload> Workloads)> Required(bool ofServer) =>
        settings
            .Requirements.Where(requirement => requirement.Metric.IsOfServer == ofServer)
            .Select(requirement =>
                (
                    new Goal(requirement.Metric, requirement.Limit) { Stream = requirement.Stream },
                    (IReadOnlyList<Workload>)[.. _campaign.Workloads.Where(requirement.Covers)]
                )
            );

    private List<Scope> Scopes(int position)
    {
        var alone =
            _campaign.Solo
            || (
                position == 0
                && (_campaign is { DriveCounts: [], Soak: null } || _campaign.DriveCounts.Contains(1) || Together == 1)
            );
        return
        [
            .. Enum.GetValues<Scope>()
                .Where(scope => scope == Scope.Alone ? alone : Together > 1 && position < Together),
        ];
    }

    private IEnumerable<Trial> Spread(
        string? drive,
        Goal goal,
        IReadOnlyList<Workload> workloads,
        List<Scope> scopes
    ) =>
        workloads.Count == 0 || scopes.Count == 0
            ? [new(drive, goal, workloads.Count == 0 ? null : workloads[0], null, null, null)]
            : from profile in analysis.Points.Select(point => point.Point.NumaProfile).Distinct().DefaultIfEmpty()
            from workload in workloads
            from scope in scopes
            select new Trial(
                drive,
                goal,
                workload,
                scope,
                profile,
                Find(drive, workload, scope == Scope.Alone ? 1 : Together, profile),
                _campaign.Paces(workload)
            )
            {
                ExtraArguments = _campaign.ExtraArguments,
            };

    private PointSummary? Find(string? drive, Workload workload, int count, string? profile) =>
        analysis
            .Points.Where(point =>
                point.DriveCount == count
                && point.Point.Kind != PointKind.EachNode
                && point.Point.Workload == workload
                && point.Point.NumaProfile == profile
            )
            .Where(point =>
                point.Point.Placement == ValidationSettings.JudgedPlacement(_campaign)
                && (drive is null || point.Drives.Any(placed => placed.Target.Key == drive))
            )
            .MinBy(point => point.Point.Kind);
}
