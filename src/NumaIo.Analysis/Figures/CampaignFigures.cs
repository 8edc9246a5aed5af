using NumaIo.Model.Points;
using NumaIo.Model.Results;

namespace NumaIo.Analysis.Figures;

/// <summary>The figures of a results folder, before anything is concluded from them.</summary>
public record CampaignFigures
{
    public CampaignFigures(CampaignRecord record)
    {
        var measured = record
            .Runs.GroupBy(run => run.Point.Id)
            .Select(runs => PointSummariser.Summarise([.. runs], record.BootOf(runs.Last())?.Machine));
        Record = record;
        Points = DeviceSharing.Apply(ScalingEfficiency.Apply(SharedOptions.Apply([.. measured])));
        Sweeps =
        [
            .. Points
                .Where(point => point.Point.Kind == PointKind.Sweep)
                .GroupBy(point => (point.Point.NumaProfile, point.Point.Workload, point.Point.Placement))
                .Select(line => new Sweep(
                    line.Key.NumaProfile,
                    line.Key.Workload,
                    line.Key.Placement,
                    [.. line.OrderBy(point => point.DriveCount)]
                )),
        ];
    }

    public CampaignRecord Record { get; init; }

    /// <summary>Every point with a run, in the order first measured.</summary>
    public IReadOnlyList<PointSummary> Points { get; init; }

    public IReadOnlyList<Sweep> Sweeps { get; }

    /// <summary>True when every sweep is of files on one device.</summary>
    public bool SharesOneDevice => Points.Count > 0 && Points.All(point => point.SharesOneDevice);
}
