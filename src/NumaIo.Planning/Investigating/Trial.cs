using NumaIo.Analysis.Figures;
using NumaIo.Analysis.Investigating;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Model.Results;

namespace NumaIo.Planning.Investigating;

/// <summary>An experiment, with the runs and the decision that the history has for it.</summary>
internal sealed class Trial
{
    private const int MostFailures = 2;
    private const double LeastOwnGain = 0.1;

    /// <summary>Standard errors. With 24 drives, about one experiment in a hundred takes in a drive by chance.</summary>
    private const double OwnGainErrors = 3.3;

    private readonly Subject _subject;

    public Trial(Subject subject, Experiment experiment, ILookup<string, RunStep> runs, ExperimentStep? decision)
    {
        (_subject, Experiment, Decision) = (subject, experiment, decision);
        Control = new(subject, experiment, experiment.Control with { Id = experiment.ControlId }, runs);
        Treatment = new(subject, experiment, experiment.Treatment with { Id = experiment.TreatmentId }, runs);
    }

    public Experiment Experiment { get; }

    public ExperimentStep? Decision { get; }

    public Side Control { get; }

    public Side Treatment { get; }

    /// <summary>Until it is decided, the suspicion is taken to be right. That gives the forecast of what follows.</summary>
    public Effect Effect => Decision?.Effect ?? Effect.Gain;

    /// <summary>The treatment's IOPS over the control's, less one.</summary>
    public double Gain => (Decision?.ChangePercent ?? 0) / 100;

    /// <summary>The sides take turns.</summary>
    public Side Next => Treatment.Runs.Count < Control.Runs.Count ? Treatment : Control;

    /// <summary>The fewest runs that could still end it.</summary>
    public int RunsLeft =>
        Math.Max(Next == Control ? 2 : 1, (2 * Contrast.FewestPairs) - Control.Runs.Count - Treatment.Runs.Count);

    /// <summary>Null while it needs more runs. It looks only after a whole pair.</summary>
    public ExperimentStep? Decide()
    {
        var contrast = Contrast.Of(Control.Iops, Treatment.Iops);
        var pairs = Treatment.Runs.Count;
        var clear =
            Next == Control && (contrast?.Effect is Effect.Gain or Effect.NoGain || pairs >= Contrast.MostPairs);
        if (!clear && Control.Failures + Treatment.Failures < MostFailures)
        {
            return null;
        }

        return new()
        {
            Id = Experiment.Id,
            PointId = _subject.Point.Id,
            Finding = Experiment.Finding,
            Suspected = Experiment.Suspected,
            Change = Experiment.Change,
            Drives = [.. Experiment.Watched.Select(drive => _subject[drive].Target.Key)],
            Flags = Experiment.Flags,
            Effect = clear ? contrast!.Effect : Effect.Unclear,
            Pairs = pairs,
            ControlIops = Contrast.Mean(Control.Iops),
            TreatmentIops = Contrast.Mean(Treatment.Iops),
            ChangePercent = contrast?.ChangePercent,
            LowPercent = contrast?.LowPercent,
            HighPercent = contrast?.HighPercent,
        };
    }

    /// <summary>The drives, watched or not, that each gained. The noise is pooled over them, since each has few runs.</summary>
    public int[] Gainers()
    {
        if (Decision is null)
        {
            return [.. Experiment.Watched];
        }

        var both = _subject.All.Where(drive => Control.Of(drive).Count > 1 && Treatment.Of(drive).Count > 1).ToList();
        var variance = both.Select(drive =>
                Contrast.Variance(Control.Of(drive)) + Contrast.Variance(Treatment.Of(drive))
            )
            .DefaultIfEmpty()
            .Average();
        var least = Math.Max(LeastOwnGain, OwnGainErrors * Math.Sqrt(variance / Decision.Pairs));
        return [.. both.Where(drive => Math.Log(Treatment.Of(drive).Average() / Control.Of(drive).Average()) > least)];
    }

    /// <summary>The control or the treatment.</summary>
    internal sealed class Side(Subject subject, Experiment experiment, Point point, ILookup<string, RunStep> all)
    {
        public Point Point => point;

        /// <summary>Those that count. A drive that did no I/O gives no ratio.</summary>
        public List<RunStep> Runs { get; } =
        [.. all[point.Id].Where(run => run.Counts && run.Drives.All(drive => drive.Measurement?.Iops > 0))];

        public int Tries => all[point.Id].Count();

        public int Failures => Tries - Runs.Count;

        /// <summary>Of the watched drives, in each run.</summary>
        public List<double> Iops
        {
            get
            {
                var places = experiment.Watched.Select(PlaceOf).Where(place => place >= 0).ToList();
                return Runs.ConvertAll(run => places.Sum(place => run.Drives[place].Measurement!.Iops));
            }
        }

        public double? KernelMicrosecondsPerIo => Runs.Average(run => run.KernelMicrosecondsPerIo());

        /// <summary>One drive's IOPS in each run. Empty when this side leaves it out.</summary>
        public List<double> Of(int drive) =>
            PlaceOf(drive) is >= 0 and var place ? Runs.ConvertAll(run => run.Drives[place].Measurement!.Iops) : [];

        /// <summary>The mean over the CPUs pinned to the watched drives. Null when unpinned or not sampled.</summary>
        public double? Pinned(Func<CpuUsage, double> percent)
        {
            var pinned = experiment
                .Watched.Select(PlaceOf)
                .Where(place => place >= 0)
                .SelectMany(place => point.Drives[place].Cpus)
                .ToHashSet();
            return Runs.SelectMany(run => run.Cpu ?? [])
                .Where(cpu => pinned.Contains(new CpuId(cpu.Group, cpu.Index)))
                .Average(cpu => (double?)percent(cpu));
        }

        private int PlaceOf(int drive) =>
            point.Drives.TakeWhile(placed => placed.Target.Key != subject[drive].Target.Key).Count() is var place
            && place < point.Drives.Count
                ? place
                : -1;
    }
}
