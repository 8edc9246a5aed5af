using NumaIo.Analysis;
using NumaIo.Analysis.Health;
using NumaIo.Analysis.Preconditioning;
using NumaIo.Analysis.Validation;
using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Reports.Common;

namespace NumaIo.Reports.Sections;

/// <summary>What someone who signs the verdicts vouches for, and what they must know first.</summary>
internal static class TestRecord
{
    private const string Unknown = "unknown";

    /// <summary>Each has a short name, which is repeated beside the signature.</summary>
    public static IEnumerable<Entry> Marks(CampaignRecord record, Verdicts verdicts) =>
        new Entry[]
        {
            new("Synthetic data", record.IsSynthetic ? "These figures are of no real drive." : null),
            new("Unfinished", verdicts.Unfinished),
            new(
                "Imported",
                record.Manifest.Imported
                    ? "NumaIo did not make these runs. The drives' identity, state and health are unknown."
                    : null
            ),
            new(
                "Files",
                verdicts.Drives.Any(drive => drive.Target.Kind != TargetKind.Raw)
                    ? "Files were measured, through a file system."
                    : null
            ),
            new("Ratings left out", verdicts.LeftOut),
            new("Another drive's spec", verdicts.Mismatch),
            new(
                "Judged afterwards",
                verdicts.Rejudged is null
                    ? null
                    : "The spec was given after the measurement, and is not in the results folder."
            ),
        }.Where(mark => mark.Text is not null);

    public static IEnumerable<Entry> Facts(CampaignAnalysis analysis, Verdicts verdicts)
    {
        var record = analysis.Record;
        var kinds = verdicts.Drives.GroupBy(drive => Kind(drive.Target));
        return new Entry[]
        {
            new("Tested", string.Join("; ", kinds.Select(kind => $"{kind.Count()} × {kind.Key}"))),
            new("Server", Each(record.Boots, boot => Server(boot.Machine.Host))),
            new("When", When(record)),
            new("Tool", Tool(record)),
            new("Engine", Each(record.Boots, boot => MachineSection.Engine(boot.Engine))),
            new("Spec", Each(verdicts.Drives.Select(drive => drive.Spec).OfType<DriveSpec>().Distinct(), Spec, "none")),
            new("Method", record.Manifest.Imported ? null : Method(analysis, verdicts)),
            new("Engine options", string.Join(' ', EngineOptions(analysis, verdicts))),
            new("Drive state", States(analysis)),
            new(
                "Preconditioning",
                PerDrive(PreconditionRecord.Of(record)?.Fills ?? [], fill => fill.Key, Preconditioning)
            ),
            new("Write cache", WriteCaches(record, verdicts)),
            new("Health", DriveHealth.Of(record).Count == 0 ? "not read" : null),
            new(
                "System log",
                record.Manifest.Imported || DriveHealth.LogUnknown(record) is not null
                    ? "not read for every run, so a reset may have gone unseen"
                    : null
            ),
        }.Where(fact => !string.IsNullOrEmpty(fact.Text));
    }

    private static string Kind(Target target) =>
        (target.Model ?? target.Noun) + (target.SizeBytes is null ? "" : $", {Display.Capacity(target.SizeBytes)}");

    private static string Server(HostInfo host) =>
        Labels.Join(
            host.Name,
            $"{host.SystemVendor} {host.SystemModel}".Trim(),
            host.CpuModel,
            host.OsVersion is null ? null : $"{host.Os} {host.OsVersion}"
        );

    private static string When(CampaignRecord record)
    {
        var (start, end) = record.Manifest.Imported
            ? (record.ReportTimes.Min(), record.ReportTimes.Max())
            : (record.Manifest.CreatedAt, record.FinishedAt);
        if (start is not { } began || began == default)
        {
            return Unknown;
        }

        return end is { } ended
            ? string.Join(" to ", new[] { began, ended }.Select(Labels.Date).Distinct())
            : $"from {Labels.Date(began)}";
    }

    private static string Tool(CampaignRecord record) =>
        record.Manifest.ToolVersion == Product.Version
            ? $"NumaIo {Product.Version}"
            : $"recorded by NumaIo {record.Manifest.ToolVersion ?? "of unknown version"}, judged by NumaIo {Product.Version}";

    private static string Spec(DriveSpec spec) =>
        $"{spec.Name} ({Each(spec.Ratings, rating => rating.Source, "no source given")})";

    private static string Method(CampaignAnalysis analysis, Verdicts verdicts)
    {
        static string Range(IEnumerable<int> seconds) =>
            string.Join(
                " to ",
                new[] { seconds.DefaultIfEmpty().Min(), seconds.DefaultIfEmpty().Max() }
                    .Distinct()
                    .Select(one => Display.Time(one))
            );

        // Runs fail, campaigns stop early and repeats get added, so the campaign's own number may not be what was judged.
        var campaign = analysis.Record.Campaign;
        var judged = verdicts.All.Select(verdict => verdict.Point).ToHashSet();
        var counts = analysis
            .Points.Where(point => point.Runs.Count > 0 && judged.Contains(point.Point.Id))
            .Select(point => point.Runs.Count)
            .DefaultIfEmpty(campaign.Repeats)
            .ToList();
        var runs = (counts.Min() < counts.Max() ? $"{counts.Min()} to " : "") + Display.Count(counts.Max(), "run");
        var timings = campaign.Workloads.Select(campaign.TimingOf).ToList();
        var length =
            (timings.Exists(timing => timing.EarlyStop is not null) ? "at most " : "")
            + Range(campaign.Workloads.Select(campaign.WholeSecondsOf));
        return $"Campaign {campaign.Name}: {runs} of {length} for each figure, after {Range(timings.Select(timing => timing.WarmupSeconds))} of warm-up";
    }

    // What the judged runs had besides their workloads' values.
    private static IEnumerable<string> EngineOptions(CampaignAnalysis analysis, Verdicts verdicts) =>
        analysis.Record.Campaign.ExtraArguments.Union(
            verdicts.All.SelectMany(verdict => verdict.Values?.Traits.Options ?? [])
        );

    private static string States(CampaignAnalysis analysis) =>
        PerDrive(
            analysis.Points.SelectMany(point => point.Runs).SelectMany(run => run.Drives),
            drive => drive.Key,
            drive => Describe(drive.State)
        );

    private static string Preconditioning(FilledDrive fill)
    {
        string?[] steps =
        [
            fill.Purge is { NotTrimmed: null } ? "trimmed" : "not purged",
            fill.Progress.IsComplete ? "written twice over" : "not fully written",
            fill.RandomPasses >= 1 ? "then at least its capacity at random" : null,
        ];
        return string.Join(", ", steps.OfType<string>());
    }

    private static string WriteCaches(CampaignRecord record, Verdicts verdicts)
    {
        var serials = verdicts.Drives.Select(drive => drive.Target.Serial).OfType<string>().ToHashSet();
        var drives = record
            .Boots.SelectMany(boot => boot.Machine.Drives)
            .Where(drive => serials.Contains(drive.Serial ?? ""));
        return PerDrive(drives, drive => drive.Serial!, drive => drive.WriteCache?.Word() ?? Unknown);
    }

    // The drives are named only where they differ.
    private static string PerDrive<T>(IEnumerable<T> items, Func<T, string> key, Func<T, string> text)
    {
        var kinds = items.GroupBy(text, key).ToList();
        return Each(
            kinds,
            kind => kinds.Count == 1 ? kind.Key : $"{kind.Key} ({Display.List(kind.Distinct())})",
            none: ""
        );
    }

    private static string Describe(DriveState state) =>
        state switch
        {
            DriveState.Steady => "filled and in steady state",
            DriveState.NotSteady => "filled, but steady state was not reached",
            DriveState.Filled => "filled only",
            _ => "as found, without preconditioning by NumaIo",
        };

    private static string Each<T>(IEnumerable<T> items, Func<T, string?> text, string none = Unknown) =>
        string.Join("; ", items.Select(text).Where(one => !string.IsNullOrEmpty(one)).Distinct().DefaultIfEmpty(none));

    internal sealed record Entry(string Name, string? Text);
}
