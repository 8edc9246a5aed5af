using NumaIo.Analysis;
using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Points;
using NumaIo.Reports.Common;

namespace NumaIo.Reports.Points;

internal sealed record Link(string Anchor, string Text);

/// <summary>Where a reader can see a finding for themselves.</summary>
/// <param name="Point">The point whose figures it quotes.</param>
/// <param name="Others">The first of the other points that it concerns, unless it concerns them all.</param>
internal sealed record FindingLinks(Link? Point, IReadOnlyList<Link> Others, int Unlisted)
{
    private const int MostListed = 24;

    /// <summary>The chart that bears it out, if the page has one.</summary>
    public Link? Chart { get; init; }

    public static FindingLinks Of(CampaignAnalysis analysis, PointLayout layout, Finding finding)
    {
        Link To(Point point) => new(Anchors.Of(point), layout.Name(point));
        var quoted = PointOf(analysis, finding)?.Point;
        var ids = finding.Points.ToHashSet();
        var others = layout
            .Points.Select(point => point.Point)
            .Where(point => ids.Count < layout.Points.Count && ids.Contains(point.Id) && point.Id != quoted?.Id)
            .ToList();
        return new(
            quoted is null ? null : To(quoted),
            [.. others.Take(MostListed).Select(To)],
            others.Count - MostListed
        );
    }

    /// <summary>Null for a finding about the machine, which concerns no point.</summary>
    public static PointSummary? PointOf(CampaignAnalysis analysis, Finding finding)
    {
        var quoted = (finding.Suspicion?.Point ?? finding.Quoted ?? finding.Tested)?.Point.Id;
        var ids = finding.Points.ToHashSet();
        return analysis
            .Points.Where(point => point.Point.Id == quoted || ids.Contains(point.Point.Id))
            .MaxBy(point => (point.Point.Id == quoted, point.Point.Id == analysis.Lead?.Point.Id, point.DriveCount));
    }
}
