using NumaIo.Analysis.Rules;
using NumaIo.Model.Results;

namespace NumaIo.Planning.Investigating;

/// <summary>
/// One pass through the reasoning, from the start, with the answers that the history has so far. The first move that the history
/// lacks is the next step, and those after it are the forecast.
/// </summary>
internal sealed class Inquiry
{
    /// <summary>Drives of one model differ by less than this.</summary>
    private const double LowShare = 0.88;

    private readonly ILookup<string, RunStep> _runs;
    private readonly ILookup<string, ExperimentStep> _decisions;
    private readonly HashSet<string> _concluded;
    private readonly PriorityQueue<Action, (double, int)> _leads = new();
    private readonly HashSet<int> _explained = [];
    private readonly List<Trial> _trials = [];
    private double[] _potential = [];
    private int _leadCount;

    public Inquiry(Subject subject, IReadOnlyList<Step> history)
    {
        Subject = subject;
        _runs = history
            .OfType<RunStep>()
            .Where(run => run.Purpose == RunPurpose.Experiment)
            .ToLookup(run => run.Point.Id);
        _decisions = history.OfType<ExperimentStep>().ToLookup(step => step.Id);
        _concluded = [.. history.OfType<ConclusionStep>().Select(step => step.Slot())];
        SetLevels([.. subject.Summary.Drives.Select(drive => drive.Iops?.Mean ?? 0)]);
    }

    public Subject Subject { get; }

    /// <summary>The experiments that are not yet decided, in order.</summary>
    public IEnumerable<Trial> Open => _trials.Where(trial => trial.Decision is null);

    /// <summary>The first conclusion that follows from decided experiments, and is not yet committed.</summary>
    public ConclusionStep? Due { get; private set; }

    /// <summary>Each drive's IOPS at the point.</summary>
    public double[] Levels { get; private set; } = [];

    public int[] Unexplained => [.. Subject.All.Except(_explained)];

    public bool HasTried(string finding) => _trials.Exists(trial => trial.Experiment.Finding == finding);

    public void SetLevels(double[] levels)
    {
        // Near the top of its peers, since most of them may be held back too.
        double Peers(int drive)
        {
            var alike = Subject.All.Where(other => Subject.AreAlike(drive, other)).ToList();
            return alike.Select(other => levels[other]).OrderDescending().ElementAt(alike.Count / 5);
        }

        Levels = levels;
        _potential = [.. Subject.All.Select(drive => Math.Max(Subject.AmongFewer[drive], Peers(drive)))];
    }

    public bool IsLow(int drive) => Levels[drive] < LowShare * _potential[drive];

    public double Iops(IEnumerable<int> drives) => drives.Sum(drive => Levels[drive]);

    public double Missing(IEnumerable<int> drives) =>
        drives.Sum(drive => Math.Max(0, _potential[drive] - Levels[drive]));

    /// <summary>Whether a control that leaves drives out is still as slow as the point, so that the limit is there to be lifted.</summary>
    public bool Reproduces(Trial trial) =>
        trial.Control.Point.Drives.Count == Subject.All.Length
        || !(LowShare * trial.Decision?.ControlIops > Iops(trial.Experiment.Watched));

    /// <summary>Leads are followed dearest loss first.</summary>
    public void Follow(double lostIops, Action lead) => _leads.Enqueue(lead, (-lostIops, _leadCount++));

    public void FollowAll()
    {
        while (_leads.TryDequeue(out var lead, out _))
        {
            lead();
        }
    }

    public Trial Try(Experiment experiment)
    {
        var trial = new Trial(Subject, experiment, _runs, _decisions[experiment.Id].FirstOrDefault());
        _trials.Add(trial);
        return trial;
    }

    public void Confirm(string finding, int[] drives, double lostIops, Trial[] trials, double? ceilingIops = null)
    {
        _explained.UnionWith(drives);
        Conclude(finding, FindingStatus.Confirmed, drives, trials, lostIops, ceilingIops);
        if (Subject.Finding(DriveLimitedRule.Id) is not null)
        {
            Refute(DriveLimitedRule.Id, Subject.All, trials);
        }
    }

    public void Refute(string finding, int[] drives, params Trial[] trials) =>
        Conclude(finding, FindingStatus.Refuted, drives, trials);

    public void Conclude(
        string finding,
        FindingStatus status,
        int[] drives,
        Trial[] trials,
        double? lostIops = null,
        double? ceilingIops = null
    )
    {
        if (Due is not null || Open.Any())
        {
            return;
        }

        var step = new ConclusionStep
        {
            PointId = Subject.Point.Id,
            Finding = finding,
            Status = status,
            Drives = [.. drives.Order().Select(drive => Subject.Summary.Drives[drive].Target.Key)],
            Experiments = [.. trials.Select(trial => trial.Experiment.Id)],
            LostIops = lostIops,
            CeilingIops = ceilingIops,
        };
        Due = _concluded.Contains(step.Slot()) ? null : step;
    }
}
