using NumaIo.Model.Campaigns;
using NumaIo.Model.Text;

namespace NumaIo.Model.Results;

public enum CampaignState
{
    Running,
    Interrupted,
    Paused,
    Complete,
}

/// <summary>What is fixed when a results folder is made, but that its campaign may gain repeats and drive counts.</summary>
public sealed record Manifest
{
    public const int NewestFormat = 2;

    /// <summary>The oldest format that has all that the folder holds. It only rises.</summary>
    public int FormatVersion { get; init; } = 1;

    public string? ToolVersion { get; init; }

    public DateTimeOffset CreatedAt { get; init; }

    public required Campaign Campaign { get; init; }

    /// <summary>The target keys in sweep order, kept for every boot.</summary>
    public IReadOnlyList<string> DriveOrder { get; init; } = [];

    /// <summary>True for a folder that <c>import</c> made. The campaign is then only a name.</summary>
    public bool Imported { get; init; }
}

/// <summary>A results folder, read into memory. All analysis starts from this.</summary>
public sealed record CampaignRecord
{
    public required Manifest Manifest { get; init; }

    public CampaignState State { get; init; }

    public DateTimeOffset? FinishedAt { get; init; }

    /// <summary>Why the campaign stopped, or what to do next, as when it is paused for a BIOS change.</summary>
    public string? Note { get; init; }

    public IReadOnlyList<Boot> Boots { get; init; } = [];

    public IReadOnlyList<Step> Steps { get; init; } = [];

    /// <summary>Files that could not be trusted and were left out.</summary>
    public IReadOnlyList<DamagedFile> Damaged { get; init; } = [];

    /// <summary>Damaged steps that a later run completed the campaign without, by measuring again what it lacked.</summary>
    public IReadOnlyList<DamagedFile> Superseded { get; init; } = [];

    /// <summary>Set when the manifest is damaged. The campaign is then only a name.</summary>
    public DamagedFile? ManifestDamage { get; init; }

    public Campaign Campaign => Manifest.Campaign;

    /// <summary>The campaign's own runs.</summary>
    public IEnumerable<RunStep> Runs => RunsFor(RunPurpose.Campaign);

    public IEnumerable<RunStep> FailedRuns => Runs.Where(run => !run.Counts);

    /// <summary>The last try of each step of the campaign itself that failed and has not been made good by a retry.</summary>
    public IEnumerable<Step> FailedSteps =>
        Steps
            .Where(step => step is not RunStep { Purpose: not RunPurpose.Campaign })
            .GroupBy(step => (step.GetType(), step.Slot()))
            .Where(tries => !tries.Any(step => step.Counts))
            .Select(tries => tries.Last());

    public bool HasFailures => FailedSteps.Any();

    /// <summary>When the imported runs were made, as far as their reports tell. Empty for a measured folder.</summary>
    public IEnumerable<DateTimeOffset?> ReportTimes =>
        Runs.SelectMany(run => run.Imported?.Sources ?? []).Select(source => source.ReportedAt);

    /// <summary>What a report is dated by. The default when it is unknown.</summary>
    public DateTimeOffset Date => Manifest.Imported ? ReportTimes.Max() ?? default : FinishedAt ?? Manifest.CreatedAt;

    public Boot? LastBoot => Boots is [.., var last] ? last : null;

    public bool IsSynthetic => Boots.Any(boot => boot.Machine.Synthetic);

    /// <summary>The shell that its commands are for. An engine runs on one system only.</summary>
    public Shell Shell => LastBoot?.Engine?.Kind.Shell() ?? LastBoot?.Machine.Host.Shell() ?? Shell.PowerShell;

    public IEnumerable<RunStep> RunsFor(RunPurpose purpose) =>
        Steps.OfType<RunStep>().Where(run => run.Purpose == purpose);

    /// <summary>Without the experiments, and the traces that followed them.</summary>
    public CampaignRecord WithoutInvestigation()
    {
        var began = Steps.TakeWhile(step => step is not RunStep { Purpose: RunPurpose.Experiment }).Count();
        bool Belongs(Step step, int position) =>
            step is ExperimentStep or ConclusionStep or RunStep { Purpose: RunPurpose.Experiment }
            || (position > began && step is RunStep { Purpose: RunPurpose.Trace });

        return this with
        {
            Steps = [.. Steps.Where((step, position) => !Belongs(step, position))],
        };
    }

    public Boot? BootOf(Step step) => Boots.FirstOrDefault(boot => boot.Number == step.Boot);
}

public sealed record DamagedFile(string Path, string Reason);
