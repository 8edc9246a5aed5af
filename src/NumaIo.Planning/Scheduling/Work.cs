using NumaIo.Model.Campaigns;
using NumaIo.Model.Points;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Planning.Scheduling;

/// <summary>A step that has yet to be carried out.</summary>
public abstract record Work
{
    public abstract string Describe();

    /// <summary>The time that it should take, without the engine's overhead.</summary>
    public required double Seconds { get; init; }
}

public sealed record MeasureWork(Point Point, int Repeat) : Work
{
    public RunPurpose Purpose { get; init; }

    /// <summary>Fixed times in place of the campaign's.</summary>
    public (int Warmup, int Duration)? Timing { get; init; }

    /// <summary>Set for a part of a soak. The point then lacks the drives that are left out.</summary>
    public PartToRun? Part { get; init; }

    public override string Describe()
    {
        var drives = Point.Kind switch
        {
            PointKind.Solo => $"{Point.Drives[0].Target.Key} alone",
            PointKind.EachNode => $"{Point.Drives[0].Target.Key} from node {Point.FromNode}",
            _ => Display.Count(Point.Drives.Count, Point.Drives[0].Target.Noun),
        };
        var which = this switch
        {
            { Purpose: RunPurpose.Trace } => "traced",
            { Part: { } part, Repeat: 1 } => $"part {part.Number} of {part.Last}",
            { Part: { } part } => $"repeat {Repeat}, part {part.Number} of {part.Last}",
            _ => $"repeat {Repeat}",
        };
        var workload = Point.Workload;
        string[] parts =
        [
            $"{workload.Name} {string.Join('+', workload.PerStream().Select(one => $"{one.Threads}x{one.QueueDepth}"))}",
            .. workload.PerStream().SelectMany(one => WorkloadKey.OptionalLabels(one.Known)),
            Point.Placement.Word(),
            drives,
            which,
        ];
        return string.Join(", ", parts);
    }
}
