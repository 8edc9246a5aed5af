using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Points;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;
using NumaIo.Reports.Html;

namespace NumaIo.Reports.Points;

/// <summary>What varied among a campaign's points, and from that their order, numbers, names and leading columns.</summary>
internal sealed class PointLayout
{
    private readonly List<IGrouping<string, Workload>> _workloads;
    private readonly List<Setting> _settings;
    private readonly List<Setting> _swept;
    private readonly Dictionary<string, int> _numbers;
    private readonly bool _profilesVary;
    private readonly bool _placementsVary;

    public PointLayout(CampaignAnalysis analysis)
    {
        var points = analysis.Points.Select(point => point.Point).ToList();
        _workloads =
        [
            .. points
                .Select(point => point.Workload)
                .Distinct()
                .GroupBy(workload => workload.Name)
                .OrderByDescending(named => named.Key == analysis.Lead?.Point.Workload.Name),
        ];
        _settings = [.. Setting.All(_workloads.SelectMany(named => named))];

        // What differs only from one name to the next needs no column: the name tells it.
        _swept = _settings.FindAll(setting => _workloads.Exists(named => Varies(setting, named)));
        var profiles = points.Select(point => point.NumaProfile).Distinct().ToList();
        _profilesVary = profiles.Count > 1;
        _placementsVary = points.DistinctBy(point => point.Placement).Count() > 1;

        var names = _workloads.Select((named, position) => (named.Key, position)).ToDictionary();
        var order = analysis.Points.OrderBy(point => names[point.Point.Workload.Name]);
        foreach (var setting in _swept)
        {
            order = order
                .ThenBy(point => setting.Of(point.Point.Workload).Value)
                .ThenBy(point => setting.Of(point.Point.Workload).Text, StringComparer.Ordinal);
        }

        Points =
        [
            .. order.ThenBy(point =>
                (profiles.IndexOf(point.Point.NumaProfile), point.Point.Placement, point.Point.Kind, point.DriveCount)
            ),
        ];
        _numbers = Points.Select((point, position) => (point.Point.Id, position + 1)).ToDictionary();
    }

    public IReadOnlyList<PointSummary> Points { get; }

    /// <summary>For each workload's name, what it set and did not sweep.</summary>
    public IEnumerable<(string Name, string Text)> Workloads =>
        _workloads.Select(named => (named.Key, named.ToList() is [var only] ? only.Describe() : Fixed(named)));

    /// <summary>The columns that say which point a row is about. The first is its number, which leads to it.</summary>
    public IEnumerable<(string Heading, Func<T, Cell> Cell)> Columns<T>(Func<T, Point> point) =>
        [
            ("Point", row => Cell.Number(NumberOf(point(row))) with { Link = Anchors.Of(point(row)) }),
            ("Workload", row => _workloads.Count > 1 ? point(row).Workload.Name : null),
            .. _swept.Select(setting => (setting.Heading, (Func<T, Cell>)(row => setting.Of(point(row).Workload)))),
            ("Profile", row => point(row).NumaProfile),
            ("Placement", row => point(row).Placement.Word()),
            (Labels.CountHeading(Points[0].Point), row => Cell.Number(point(row).Drives.Count)),
            ("Alone", row => point(row).Kind == PointKind.Sweep ? null : Labels.Short(point(row).Drives[0].Target)),
            ("From node", row => Cell.Number(point(row).FromNode)),
        ];

    public int NumberOf(Point point) => _numbers[point.Id];

    /// <summary>A point by what sets it apart from the others.</summary>
    public string Name(Point point) =>
        Labels.Join([
            _workloads.Count > 1 ? point.Workload.Name : null,
            .. _swept.Select(setting => setting.Phrase(point.Workload)),
            _profilesVary ? point.NumaProfile : null,
            _placementsVary && point.Kind != PointKind.EachNode ? point.Placement.Word() : null,
            point.Kind switch
            {
                PointKind.Sweep => Display.Count(point.Drives.Count, Labels.Noun(point)),
                PointKind.Solo => $"{Labels.Short(point.Drives[0].Target)} alone",
                _ => Labels.Placement(point),
            },
        ]);

    private static bool Varies(Setting setting, IEnumerable<Workload> workloads) =>
        workloads.DistinctBy(workload => setting.Of(workload).Text).Count() > 1;

    private string Fixed(IGrouping<string, Workload> named) =>
        named.All(workload => workload.Streams is null && workload.Reported is null)
            ? WorkloadKey
                .All.Where(key => named.DistinctBy(workload => key.Value(workload.Known)).Count() > 1)
                .Aggregate(named.First().Known, (values, key) => key.Clear(values))
                .DescribeKnown()
            : string.Join(
                ", ",
                _settings
                    .Where(setting => setting.IsSet(named) && !Varies(setting, named))
                    .Select(setting => setting.Phrase(named.First()))
            );
}
