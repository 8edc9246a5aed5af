using NumaIo.Engines;
using NumaIo.Engines.Locating;
using NumaIo.Model;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;
using NumaIo.Model.Numa;
using NumaIo.Model.Results;
using NumaIo.Planning.Points;
using NumaIo.Planning.Scheduling;
using NumaIo.Platform;
using NumaIo.Runner.Requests;
using NumaIo.Runner.Safety;

namespace NumaIo.Runner.Planning;

/// <summary>A campaign set against a machine, with every problem that can be known before any I/O.</summary>
public sealed record Preparation(Situation Situation, IEngine Engine, IReadOnlyList<string> Problems)
{
    // Starting the engines, reading their reports and committing them.
    private const double SecondsBetweenSteps = 0.5;

    public Plan Plan => Situation.Plan;

    /// <summary>For <c>plan</c>. With a machine file nothing is asked of this host.</summary>
    public static Preparation ToShow(RunRequest request, IHost host) =>
        request.MachineFile is { } file
            ? Create(request, file.Machine, FileTargets.Assumed(request, file.Machine), history: null, measuring: false)
            : OnHost(request, host, host.Discover(), history: null, measuring: false);

    internal static Preparation ToRun(RunRequest request, IHost host, CampaignRecord? history, BiosState? bios) =>
        OnHost(request, host, request.MachineFile?.Machine ?? host.Discover(), history, measuring: true, bios);

    public double SecondsFor(IEnumerable<Work> work) => work.Sum(step => SecondsFor(step.Seconds, Engine));

    /// <summary>The whole time of a step whose load lasts this long.</summary>
    public static double SecondsFor(double loadSeconds, IEngine engine) =>
        loadSeconds + engine.OverheadSeconds + SecondsBetweenSteps;

    public void ThrowIfProblems() =>
        NumaIoException.ThrowIfAny("campaign-invalid", $"Campaign \"{Situation.Campaign.Name}\"", Problems);

    public Preparation WithWarnings(IEnumerable<string> more) =>
        this with
        {
            Situation = Situation with { Plan = Plan with { Warnings = [.. Plan.Warnings, .. more] } },
        };

    /// <summary>With the engine that was found and asked its version, which may lack an option.</summary>
    internal Preparation With(IEngine identified) =>
        this with
        {
            Engine = identified,
            Problems = [.. Problems.Union(EngineProblems(Situation.Campaign, Plan, identified))],
        };

    private static IEnumerable<string> EngineProblems(Campaign campaign, Plan plan, IEngine engine) =>
        plan.Points.SelectMany(point => Load.For(campaign, point, seed: 0).PerStream()).SelectMany(engine.Problems);

    private static Preparation OnHost(
        RunRequest request,
        IHost host,
        Machine machine,
        CampaignRecord? history,
        bool measuring,
        BiosState? bios = null
    ) => Create(request, machine, FileTargets.Found(request, machine, host), history, measuring, bios);

    private static Preparation Create(
        RunRequest request,
        Machine machine,
        FileTargets files,
        CampaignRecord? history,
        bool measuring,
        BiosState? bios = null
    )
    {
        var campaign = request.Campaign;
        var profile = ProfileChoice.For(campaign, machine, request.KnownProfiles, request.NumaProfile, bios);
        var plan = Planner.Create(
            campaign,
            machine,
            new PlanContext
            {
                NumaProfile = profile.Name,
                KnownProfiles = request.KnownProfiles,
                Files = files.Targets,
                IsOnPaper = !measuring && request.MachineFile is not null,
                FixedOrder = FixedOrder(history, files.Targets),
            }
        );
        plan = Growth.KeepPinning(plan, history?.Runs ?? []);
        var engine = EngineLocator.ForPlanning(
            campaign.Engine ?? (machine.Host.Os == OsKind.Windows ? EngineKind.Diskspd : EngineKind.Fio),
            request.EnginePath
        );

        // What only stops a run is still worth showing in a plan. With --reboot a profile in doubt is simply set.
        string[] runOnly =
        [
            .. request.Reboot ? [] : profile.RunProblems,
            .. WriteGuard.Problems(request, plan, offersClearing: measuring),
            .. ApplicationChecks.Problems(request, machine),
        ];
        string[] problems =
        [
            .. request.Problems,
            .. profile.Problems,
            .. files.Problems,
            .. plan.Problems,
            .. ValidationChecks.Problems(campaign, plan),
            .. EngineProblems(campaign, plan, engine),
            // A campaign that has begun cannot change its duration, and must be able to go on.
            .. history?.Campaign.DriveCounts.SequenceEqual(campaign.DriveCounts) != true
                ? DurationChecks.Problems(campaign, machine, plan.Points, engine)
                : [],
            .. measuring ? runOnly : [],
        ];
        plan = plan with
        {
            Warnings =
            [
                .. profile.Warnings,
                .. plan.Warnings,
                .. ValidationChecks.Warnings(campaign, plan),
                .. RateChecks.Warnings(campaign, engine.Kind),
                .. ApplicationChecks.Warnings(campaign, machine),
                .. measuring ? [] : runOnly,
            ],
        };
        var situation = new Situation(campaign, machine, plan)
        {
            Earlier = history?.Steps ?? [],
            RetryFailed = request.RetryFailed,
            OverheadSeconds = SecondsFor(loadSeconds: 0, engine),
            RetryRecording = request.RetryRecording,
        };
        if (situation.SmtIsWrong())
        {
            var warning =
                $"The campaign needs {BiosInstructions.Name(profile: null, campaign.Smt)}, so a run measures nothing until the BIOS is changed.";
            situation = situation with { Plan = plan with { Warnings = [warning, .. plan.Warnings] } };
        }

        return new Preparation(situation, engine, [.. problems.Union(SearchSource.Problems(situation))]);
    }

    // Scratch files move with their folder, and then their old paths fix nothing.
    private static IReadOnlyList<string>? FixedOrder(CampaignRecord? history, IReadOnlyList<Target> files) =>
        history?.Manifest.DriveOrder is { Count: > 0 } order && files.All(file => order.Contains(file.Key))
            ? order
            : null;
}
