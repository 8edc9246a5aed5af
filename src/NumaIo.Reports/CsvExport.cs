using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;

namespace NumaIo.Reports;

/// <summary>One row a point, then one for each of its streams, under the names that <c>results --json</c> uses. A value that was not measured is empty.</summary>
public static class CsvExport
{
    // Scripts may go by position, so fields after these follow the drives.
    private const int FirstFields = 17;

    private static readonly (string Name, Func<PointSummary, object?> Value)[] Columns =
    [
        ("id", point => point.Point.Id),
        ("numaProfile", point => point.Point.NumaProfile),
        ("workload", point => point.Point.Workload.Name),
        .. WorkloadKey.All.Where(key => !key.IsOptional).Select(Column),
        ("placement", point => point.Point.Placement.Word()),
        ("kind", point => point.Point.Kind.Word()),
        ("fromNode", point => point.Point.FromNode),
        ("driveCount", point => point.DriveCount),
        .. PointFields.All.Take(FirstFields),
        ("drives", point => string.Join(' ', point.Drives.Select(drive => drive.Target.Key))),
        .. WorkloadKey.All.Where(key => key.IsOptional).Select(Column),
        .. PointFields.All.Skip(FirstFields),
        .. LatencyFields.Columns<PointSummary>(point => point.LatencyMs),
        ("rateReached", point => point.RateReached()),
        ("stream", point => point.Stream),
    ];

    public static void Write(CampaignAnalysis analysis, TextWriter writer) =>
        Csv.Write(writer, analysis.Points.WithStreams(), Columns);

    private static (string, Func<PointSummary, object?>) Column(WorkloadKey key) =>
        (key.Name, point => key.Value(point.Point.Workload.Known));
}
