using System.Text.RegularExpressions;
using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Rules;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Analysis;

/// <summary>The answer of a campaign, in two or three plain sentences.</summary>
public static partial class Headline
{
    public static string Of(CampaignAnalysis analysis)
    {
        var lead = LeadPoint(analysis);
        string?[] sentences = lead is null
            ? [NothingCounts(analysis), GravestFinding(analysis), Unfinished(analysis) is { } state ? $"The campaign is {state}." : null]
            : [Total(analysis, lead), Scaling(lead), GravestFinding(analysis) ?? Rivals(analysis, lead) ?? Limit(analysis, lead)];
        return string.Join(' ', sentences.OfType<string>());
    }

    /// <summary>The point that the answer quotes: of the first workload, the most drives, and of those the most IOPS. Files on one device come last.</summary>
    public static PointSummary? LeadPoint(CampaignAnalysis analysis)
    {
        var measured = analysis.Points.Where(point => point.Iops is not null).OrderBy(point => (point.SharesOneDevice, point.Point.Kind)).ToList();
        return measured
            .Where(point => point.SharesOneDevice == measured[0].SharesOneDevice)
            .Where(point => point.Point.Kind == measured[0].Point.Kind && point.Point.Workload.Name == measured[0].Point.Workload.Name)
            .MaxBy(point => (point.DriveCount, point.Iops!.Mean));
    }

    private static string NothingCounts(CampaignAnalysis analysis) =>
        analysis.Points.Count == 0 ? "No run has been recorded, so there are no figures." : "No run counts, so there are no figures.";

    private static string? Unfinished(CampaignAnalysis analysis) => analysis.Record.State switch
    {
        CampaignState.Complete => null,
        CampaignState.Running => "still running",
        var state => $"{state.Word()} and not finished",
    };

    private static string Total(CampaignAnalysis analysis, PointSummary lead)
    {
        var opening = Unfinished(analysis) is { } state ? $"The campaign is {state}: so far, " : "";
        var peers = Peers(analysis, lead).Count;
        var best = peers > 1 ? $", the highest of {peers} set-ups ({SetUp(lead)})" : "";
        var drives = Display.Count(lead.DriveCount, (lead.Machine?.Synthetic == true ? "synthetic " : "") + Noun(lead));
        var rates = $"{Display.Brief(lead.Iops!.Mean)} IOPS" + (lead.MibPerSecond is { } rate ? $" ({(rate.Mean < 100 ? Display.Brief(rate.Mean) : Display.Number(rate.Mean))} MiB/s)" : "");
        return $"{opening}{drives} gave {rates} on {lead.Point.Workload.Describe()}{best}.";
    }

    private static string Scaling(PointSummary lead)
    {
        if (lead.SharesOneDevice)
        {
            return "The files share one device, so this shows that the pipeline works, not how drives scale.";
        }

        if (lead.DriveCount == 1)
        {
            return $"There is no figure for several {Noun(lead)}s together, so this says nothing about scaling.";
        }

        var ideal = lead.EfficiencyBasis == EfficiencyBasis.Solo ? "the sum of their solo runs" : $"{lead.DriveCount} times the first {Noun(lead)} alone";
        return lead.ScalingEfficiency is { } efficiency
            ? $"That is {Display.Percent(efficiency * 100)} of linear scaling, which would be {Display.Brief(lead.IdealIops)} IOPS ({ideal})."
            : $"There is no figure for one {Noun(lead)} alone, so scaling efficiency is unknown.";
    }

    private static string? GravestFinding(CampaignAnalysis analysis) => analysis.Findings
        .Where(finding => finding.Severity > Severity.Info)
        .MaxBy(finding => finding.Severity) is { } gravest ? FirstSentence(gravest) : null;

    private static string? Limit(CampaignAnalysis analysis, PointSummary lead) => analysis.Findings
        .Where(finding => finding.Id is DriveLimitedRule.Id or LinkSaturatedRule.Id && finding.Points.Contains(lead.Point.Id))
        .Select(FirstSentence).FirstOrDefault();

    private static string FirstSentence(Finding finding) => SentenceBreak().Split(finding.Seen)[0];

    private static string? Rivals(CampaignAnalysis analysis, PointSummary lead) =>
        Peers(analysis, lead).Where(point => point.Point.Workload == lead.Point.Workload).MinBy(point => point.Iops!.Mean) is { } lowest
        && SetUp(lowest) != SetUp(lead)
            ? $"The lowest for that workload ({SetUp(lowest)}) gave {Display.Brief(lowest.Iops!.Mean)} IOPS."
            : null;

    private static List<PointSummary> Peers(CampaignAnalysis analysis, PointSummary lead) =>
    [
        .. analysis.Points.Where(point => point.Iops is not null
            && point.DriveCount == lead.DriveCount
            && point.Point.Kind == lead.Point.Kind
            && point.Point.Workload.Name == lead.Point.Workload.Name),
    ];

    private static string SetUp(PointSummary point) => string.Join(", ", new[]
    {
        point.Point.NumaProfile,
        point.Point.FromNode is { } node ? $"{point.Drives[0].Target.Key} from node {node}"
            : point.Point.Placement == Placement.Unpinned ? "unpinned" : $"{point.Point.Placement.Word()} placement",
    }.OfType<string>());

    private static string Noun(PointSummary point) => point.Drives.All(drive => drive.Target.Kind == TargetKind.Raw) ? "drive" : "file";

    [GeneratedRegex(@"(?<=\.) (?=[A-Z])")]
    private static partial Regex SentenceBreak();
}
