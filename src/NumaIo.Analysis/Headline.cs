using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Investigating;
using NumaIo.Analysis.Rules;
using NumaIo.Analysis.Tuning;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Analysis;

/// <summary>The answer of a campaign, in a few plain sentences about one point.</summary>
public static class Headline
{
    /// <summary>Drives do not speed each other up, so an efficiency above this says that its baseline is wrong.</summary>
    private const double MostEfficiency = 1.1;

    private const double NearlyAll = 0.9;

    public static string Of(CampaignAnalysis analysis) => string.Join(' ', Parts(analysis));

    /// <summary>Each is a sentence or a few. The first is the answer in short.</summary>
    public static IReadOnlyList<string> Parts(CampaignAnalysis analysis) =>
        [.. (analysis.Lead is { } lead ? About(analysis, lead) : WithoutLead(analysis)).OfType<string>()];

    private static string?[] WithoutLead(CampaignAnalysis analysis) =>
        [
            .. analysis.Tuning.Count > 0 ? TuningText.Headline(analysis.Tuning) : [NothingCounts(analysis)],
            GravestFinding(analysis),
            Unfinished(analysis) is { } state ? $"The campaign is {state}." : null,
        ];

    private static string?[] About(CampaignAnalysis analysis, PointSummary lead) =>
        [
            .. Confirmed(analysis),
            Total(analysis, lead),
            SoakRule.Length(lead) ?? LighterLoad(analysis, lead) ?? Scaling(analysis, lead),
            LowBaseline(lead),
            Pacing(analysis, lead),
            analysis.Confirmed.Count > 0 ? null : Limit(analysis, lead),
            RuledOut(analysis, lead),
            analysis.Trail?.BudgetNote,
            GravestFinding(analysis) ?? OtherFault(analysis) ?? Rivals(analysis, lead),
            CloseProfiles(analysis, lead),
        ];

    private static string?[] Confirmed(CampaignAnalysis analysis) =>
        analysis.Confirmed is [var dearest, ..]
            ?
            [
                dearest.Summary,
                dearest.Proof is { } proof ? Trail.Sentence(proof, dearest.Tested!) : null,
                .. analysis.Confirmed.Skip(1).Select(finding => finding.Summary),
            ]
            : [];

    // Beside a confirmed cause, a refuted one would only distract.
    private static string? RuledOut(CampaignAnalysis analysis, PointSummary lead)
    {
        var refuted = analysis
            .Findings.Where(finding => finding.Status == FindingStatus.Refuted && ReferenceEquals(finding.Tested, lead))
            .Select(finding => Cause.Of(finding.Id).Name)
            .ToList();
        return refuted.Count > 0 && analysis.Confirmed.Count == 0
            ? $"Experiments ruled out {Display.Names(refuted)}."
            : null;
    }

    private static string NothingCounts(CampaignAnalysis analysis) =>
        analysis.Points.Count == 0
            ? "No run has been recorded, so there are no figures."
            : "No run counts, so there are no figures.";

    private static string? Unfinished(CampaignAnalysis analysis) =>
        analysis.Record.State switch
        {
            CampaignState.Complete => null,
            CampaignState.Running => "still running",
            var state => $"{state.Word()} and not finished",
        };

    private static string Total(CampaignAnalysis analysis, PointSummary lead)
    {
        var opening = Unfinished(analysis) is { } state ? $"The campaign is {state}: so far, " : "";
        var peers = Peers(analysis, lead);
        var which = peers.Exists(peer => SetUp(peer) != SetUp(lead)) ? $" ({SetUp(lead)})" : "";
        var best = peers.Count > 1 ? $", the highest of {peers.Count} set-ups{which}" : "";
        var drives = Display.Count(lead.DriveCount, (lead.Machine?.Synthetic == true ? "synthetic " : "") + Noun(lead));
        var rate = lead.MibPerSecond?.Mean switch
        {
            null => "",
            < 100 and var low => $" ({Display.Brief(low)} MiB/s)",
            var high => $" ({Display.Number(high)} MiB/s)",
        };
        return $"{opening}{drives} gave {Display.Brief(lead.Iops!.Mean)} IOPS{rate} on {lead.Point.Workload.Describe()}{best}.";
    }

    // One drive at several depths is a latency curve, whose reader asks how little load is enough.
    private static string? LighterLoad(CampaignAnalysis analysis, PointSummary lead)
    {
        static int? InFlight(PointSummary point) =>
            point.Point.Workload.Known.Threads * point.Point.Workload.Known.QueueDepth;
        static WorkloadValues Kind(PointSummary point) =>
            point.Point.Workload.Known with
            {
                Threads = null,
                QueueDepth = null,
            };

        if (lead is not { DriveCount: 1, SharesOneDevice: false, Point.Workload: { Rate: null, Streams: null } })
        {
            return null;
        }

        var enough = Peers(analysis, lead)
            .Where(point => Kind(point) == Kind(lead) && SetUp(point) == SetUp(lead))
            .Where(point => point.Drives[0].Target.Key == lead.Drives[0].Target.Key)
            .Where(point => InFlight(point) < InFlight(lead) && point.Iops!.Mean >= NearlyAll * lead.Iops!.Mean)
            .MinBy(InFlight);
        if (enough is not { MeanLatencyMs.Mean: var latency } || lead.MeanLatencyMs is not { Mean: var leadLatency })
        {
            return null;
        }

        var load = enough.Point.Workload;
        return $"{Display.Count(load.Threads, "thread")} at depth {load.QueueDepth} already gave "
            + $"{Display.Percent(100 * enough.Iops!.Mean / lead.Iops!.Mean)} of that, "
            + $"at a mean latency of {Display.Brief(latency)} ms against {Display.Brief(leadLatency)} ms.";
    }

    private static string Scaling(CampaignAnalysis analysis, PointSummary lead)
    {
        if (lead.SharesOneDevice)
        {
            return "The files share one device, so this shows that the pipeline works, not how drives scale.";
        }

        if (lead.DriveCount == 1)
        {
            var subject = analysis.Points.Any(point => point is { DriveCount: > 1, Iops: not null })
                ? "That workload has"
                : "There is";
            return $"{subject} no figure for several {Noun(lead)}s together, so this says nothing about scaling.";
        }

        var ideal =
            lead.EfficiencyBasis == EfficiencyBasis.Solo
                ? "the sum of their solo runs"
                : $"{(lead.DriveCount == 2 ? "twice" : $"{lead.DriveCount} times")} the first {Noun(lead)} alone";
        return lead.ScalingEfficiency is { } efficiency
            ? $"That is {Display.Percent(efficiency * 100)} of linear scaling, which would be {Display.Brief(lead.IdealIops)} IOPS ({ideal})."
            : $"There is no figure for one {Noun(lead)} alone, so scaling efficiency is unknown.";
    }

    private static string? LowBaseline(PointSummary lead) =>
        lead is { SharesOneDevice: false, ScalingEfficiency: > MostEfficiency }
            ? $"The {Noun(lead)}s averaged more together than that baseline, so it is too low to judge scaling by."
            : null;

    private static string? Pacing(CampaignAnalysis analysis, PointSummary lead)
    {
        if (!analysis.IsHeldByPace(lead))
        {
            return null;
        }

        return analysis.Limit is null
            ? "The load was paced, so this is not the most that can be had."
            : "The load was paced.";
    }

    // Other limits, and sentences about other points, would be read as the cause of this one.
    private static string? GravestFinding(CampaignAnalysis analysis) =>
        analysis
            .Findings.Where(finding => finding is { Severity: > Severity.Info, Suspicion: null })
            .Where(finding => finding.Quoted is null || ReferenceEquals(finding.Quoted, analysis.Lead))
            .Where(finding => finding.Id != analysis.Limit?.Finding.Id)
            .Where(finding => finding.Id != TraceIncompleteRule.Id)
            .Where(finding => finding.Module is null || finding.Module != analysis.Limit?.Finding.Module)
            .Except(analysis.Confirmed)
            .MaxBy(finding => finding.Severity)
            ?.Summary;

    // A fault in the hardware or the set-up is news even when it is not the limit. A general cause is not.
    private static string? OtherFault(CampaignAnalysis analysis) =>
        analysis.Findings.FirstOrDefault(finding =>
            finding.Suspicion is { Limit: not (LimitKind.Cpu or LimitKind.KernelCost or LimitKind.SharedByAll) } fault
            && ReferenceEquals(fault.Point, analysis.Lead)
            && finding.Severity > Severity.Info
            && !ReferenceEquals(finding, analysis.Limit?.Finding)
            && !analysis.Confirmed.Any(cause => cause.Id == finding.Id || fault.Drives.Any(cause.Drives.Contains))
        )
            is { } other
            ? $"Also: {other.Summary}"
            : null;

    private static string? Limit(CampaignAnalysis analysis, PointSummary lead)
    {
        if (analysis.Limit is { Finding: var finding, Share: var share })
        {
            var explains = share switch
            {
                null => null,
                // That all drives flattened is the shortfall itself, not its explanation.
                _ when finding.Suspicion!.Limit == LimitKind.SharedByAll => null,
                >= 0.9 => "That would explain the shortfall.",
                _ => $"That would explain {Display.Percent(Math.Round(share.Value * 20) * 5)} of the shortfall.",
            };
            return Display.Sentences(finding.Summary, explains);
        }

        var needsNoCause = lead.SharesOneDevice || lead.DriveCount == 1 || Pacing(analysis, lead) is not null;
        return needsNoCause ? null : "These runs do not show what the limit is.";
    }

    private static string? Rivals(CampaignAnalysis analysis, PointSummary lead) =>
        Peers(analysis, lead)
            .Where(point => point.Point.Workload == lead.Point.Workload)
            .MinBy(point => point.Iops!.Mean)
            is { } lowest
        && SetUp(lowest) != SetUp(lead)
        && Display.Brief(lowest.Iops!.Mean) != Display.Brief(lead.Iops!.Mean)
            ? $"The lowest for that workload ({SetUp(lowest)}) gave {Display.Brief(lowest.Iops!.Mean)} IOPS."
            : null;

    // Named alone as the highest, a profile would be read as the one to choose.
    private static string? CloseProfiles(CampaignAnalysis analysis, PointSummary lead)
    {
        var close = Peers(analysis, lead)
            .Where(point => point.Point.Workload == lead.Point.Workload)
            .Where(point => point.Point.Kind == PointKind.Sweep && point.Iops!.High >= lead.Iops!.Low)
            .Select(point => point.Point.NumaProfile)
            .OfType<string>()
            .Where(profile => profile != lead.Point.NumaProfile)
            .Distinct()
            .ToList();
        return close.Count > 0 && lead.Point.NumaProfile is { } leader
            ? $"The lead of {leader} over {Display.Names(close)} is within noise."
            : null;
    }

    private static List<PointSummary> Peers(CampaignAnalysis analysis, PointSummary lead) =>
        [
            .. analysis.Points.Where(point =>
                point.Iops is not null
                && point.DriveCount == lead.DriveCount
                && point.Point.Kind == lead.Point.Kind
                && CampaignFigures.AreRivals(point, lead)
            ),
        ];

    private static string SetUp(PointSummary point)
    {
        var place = point.Point switch
        {
            { FromNode: { } node } => $"{point.Drives[0].Target.Key} from node {node}",
            { Placement: Placement.Unpinned } => "unpinned",
            { Placement: var placement } => $"{placement.Word()} placement",
        };
        return point.Point.NumaProfile is { } profile ? $"{profile}, {place}" : place;
    }

    private static string Noun(PointSummary point) =>
        point.Drives.All(drive => drive.Target.Kind == TargetKind.Raw) ? "drive" : "file";
}
