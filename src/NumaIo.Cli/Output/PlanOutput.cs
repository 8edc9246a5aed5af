using NumaIo.Engines;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Points;
using NumaIo.Model.Text;
using NumaIo.Planning.Points;
using NumaIo.Planning.Scheduling;
using NumaIo.Runner.Planning;
using NumaIo.Runner.Safety;
using Spectre.Console;

namespace NumaIo.Cli.Output;

/// <summary>A plan as JSON and as text.</summary>
internal sealed class PlanOutput(Preparation prepared)
{
    // A run draws a fresh seed. A plan keeps one, so that two plans can be compared.
    private const int ExampleSeed = 1;

    private readonly Situation _situation = prepared.Situation;
    private readonly double _seconds = Math.Round(prepared.SecondsFor(Schedule.InAnyProfile(prepared.Situation)));
    private readonly HashSet<Target> _refused = [.. Consent.Refused(prepared.Plan)];

    private Plan Plan => _situation.Plan;

    private int Profiles => Math.Max(1, _situation.Campaign.NumaProfiles.Count);

    public object Json() =>
        new
        {
            Campaign = _situation.Campaign.Name,
            SyntheticMachine = _situation.Machine.Synthetic,
            Plan.NumaProfile,
            _situation.Campaign.NumaProfiles,
            Engine = prepared.Engine.Kind,
            _situation.Campaign.Repeats,
            EstimatedSeconds = _seconds,
            EstimatedSecondsAllProfiles = _seconds * Profiles,
            Destroys = Plan.Destroys.Select(target => target.Serial),
            Precondition = _situation.Campaign.Precondition is not null,
            Preconditioning = new PreconditionPlanOutput(prepared).Json(),
            Plan.Warnings,
            Plan.LeftOut,
            _situation.Campaign.Memory,
            Applications = ApplicationPlanOutput.Json(_situation),
            Points = Plan.Points.Select(point =>
                PointJson.Of(
                    point,
                    new
                    {
                        Drives = point.Drives.Select(drive => PointJson.Of(drive)),
                        Destroys = Destroyed(point).Select(target => target.Serial),
                        Commands = Commands(point),
                        Refused = Refused(point).Select(target => target.Key),
                        Streams = StreamOutput.Planned(point),
                        _situation.Campaign.TimingOf(point.Workload).WarmupSeconds,
                        DurationSeconds = _situation.Campaign.WholeSecondsOf(point.Workload),
                    }
                )
            ),
        };

    public void Print(bool inFull, bool offersCommands = true)
    {
        var campaign = _situation.Campaign;
        var machine = _situation.Machine;
        Terminal.Heading(
            $"{campaign.Name} on {machine.Host.Name ?? "this machine"}{(machine.Synthetic ? " (synthetic)" : "")}, NUMA profile {Plan.NumaProfile ?? "unknown"}"
        );
        if (inFull)
        {
            PrintPoints();
        }
        else
        {
            PrintSummary(offersCommands);
        }

        ApplicationPlanOutput.Print(_situation);
        Terminal.Line();
        foreach (var drive in Plan.LeftOut)
        {
            Terminal.Line($"Left out: {drive.Serial ?? "the drive"} at {drive.Path}: {drive.Reason}");
        }

        foreach (var warning in Plan.Warnings)
        {
            Terminal.Coloured("warning:", Color.Yellow, warning);
        }

        foreach (var target in Plan.Destroys.Except(_refused))
        {
            Terminal.Coloured(
                "destroys:",
                Color.Red,
                $"all data on {target.Serial} at {target.Path}, {target.Model ?? "unknown model"}, {Display.Capacity(target.SizeBytes)}"
            );
        }

        if (campaign.Trace)
        {
            var traced = campaign.Timings().Select(TraceSource.Timing).ToList();
            var (warmup, duration) = (
                Range(traced.Select(one => one.Warmup)),
                Range(traced.Select(one => one.Duration))
            );
            Terminal.Line(
                $"Each point also gets a traced run of {warmup} s warm-up and {duration} s, which is in no figure."
            );
        }

        new PreconditionPlanOutput(prepared).Print();
        if (campaign.Soak is { } soak)
        {
            Terminal.Line(
                $"A soak is saved in parts of at most {Display.Time(soak.PartSeconds)}. The commands are those of its first part."
            );
        }

        var timings = campaign.Timings().ToList();
        var atMost = timings.Exists(timing => timing.EarlyStop is not null) ? "at most " : "";
        var times =
            $"{Range(timings.Select(timing => timing.WarmupSeconds))} s warm-up and {atMost}{Range(campaign.Workloads.Select(campaign.WholeSecondsOf))} s measured";
        Terminal.Line(
            $"{Display.Count(Plan.Points.Count, "point")}, {Display.Count(campaign.Repeats, "repeat")} of {times}: "
                + $"about {Display.Time(_seconds)}{(Profiles > 1 ? $" in this NUMA profile, and {Display.Time(_seconds * Profiles)} plus restarts for all {Profiles}" : "")}."
        );
    }

    private void PrintPoints()
    {
        foreach (var point in Plan.Points)
        {
            Terminal.Line();
            Terminal.Heading(point.Id);
            foreach (var drive in point.Drives)
            {
                Terminal.Line($"  {Describe(drive)}{Mark(point, drive.Target)}");
            }

            if (WithholdsCommands(point))
            {
                Terminal.Line("    No command is shown, since run would refuse to write. The warnings below say why.");
            }

            foreach (var command in Commands(point))
            {
                Terminal.Line($"    {prepared.Engine.Kind.Shell().Command(command)}");
            }
        }
    }

    private void PrintSummary(bool offersCommands)
    {
        Terminal.Line();
        Terminal.Table(
            ["Workload", "Threads", "Depth", "Placement", "Drives", ">Points"],
            Plan.Points.GroupBy(point => point.Workload.Name)
                .Select(points =>
                    new[]
                    {
                        points.Key,
                        Values(
                            points.Select(point =>
                                string.Join('+', point.Workload.PerStream().Select(stream => stream.Threads))
                            )
                        ),
                        Values(
                            points.Select(point =>
                                string.Join('+', point.Workload.PerStream().Select(stream => stream.QueueDepth))
                            )
                        ),
                        Values(points.Select(point => point.Placement.Word())),
                        Values(points.Select(point => point.Drives.Count).Order()),
                        Display.Number(points.Count()),
                    }
                )
        );
        foreach (var points in Plan.Points.GroupBy(point => point.Workload.Name))
        {
            var labels = points
                .SelectMany(point => WorkloadKey.OptionalLabels(point.Workload.Known))
                .Distinct()
                .ToList();
            if (labels.Count > 0)
            {
                Terminal.Line($"{points.Key}: {string.Join("; ", labels)}");
            }
        }

        Terminal.Line();
        Terminal.Line(
            $"Targets: {Target.List(Plan.Points.SelectMany(point => point.Drives).Select(drive => drive.Target).Distinct())}"
        );
        if (offersCommands)
        {
            Terminal.Line("Add --commands to see each point's pinning and commands.");
        }
    }

    private static string Range(IEnumerable<int> values) =>
        string.Join(" to ", values.Order().Take(1).Union(values.Order().TakeLast(1)));

    private static string Values<T>(IEnumerable<T> values) => string.Join(", ", values.Distinct());

    private static string Describe(PlacedTarget drive)
    {
        var target = drive.Target;
        var place = target.Kind switch
        {
            TargetKind.Raw => $"{target.Serial} at {target.Path}",
            TargetKind.Scratch => $"{target.Path} (created, then removed)",
            _ => target.Path,
        };
        var pinning =
            drive.Cpus.Count == 0
                ? "unpinned"
                : $"CPUs {CpuId.Describe(drive.Cpus)}{(drive.Locality == Locality.Unknown ? "" : $" ({drive.Locality.Word()})")}";
        return $"{place}, node {(object?)target.Node ?? "unknown"}: {pinning}";
    }

    private IEnumerable<Target> Destroyed(Point point) =>
        point.Workload.Writes || _situation.Campaign.Precondition is not null
            ? Plan.Destroys.Intersect(point.Drives.Select(drive => drive.Target))
            : [];

    private IEnumerable<Target> Refused(Point point) => Destroyed(point).Where(_refused.Contains);

    private string Mark(Point point, Target target)
    {
        if (Refused(point).Contains(target))
        {
            return "  WRITING IS REFUSED";
        }

        return Destroyed(point).Contains(target) ? "  DESTROYS ITS DATA" : "";
    }

    // Pasted into a shell, a command would get round the write guard.
    private bool WithholdsCommands(Point point) => point.Workload.Writes && Refused(point).Any();

    private IReadOnlyList<IReadOnlyList<string>> Commands(Point point) =>
        WithholdsCommands(point)
            ? []
            : [.. Load.For(_situation.Campaign, point, ExampleSeed).PerStream().SelectMany(prepared.Engine.Commands)];
}
