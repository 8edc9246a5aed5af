using MathNet.Numerics.Distributions;
using NumaIo.Analysis;
using NumaIo.Analysis.Investigating;
using NumaIo.Model.Results;
using Xunit.Abstractions;

namespace NumaIo.Tests.Investigating;

public class SimulationTests(ITestOutputHelper output)
{
    private const int Servers = 450;

    internal static string IdOf(Fault fault) =>
        fault switch
        {
            Fault.Cpu => "cpu-saturated",
            Fault.Depth => "too-little-depth",
            Fault.KernelLock => "kernel-cost-rising",
            Fault.SlowDrive => "slow-drive",
            Fault.RemoteThreads => "remote-placement",
            Fault.Interrupts => "interrupt-hotspot",
            _ => "shared-bottleneck",
        };

    [Fact]
    public void The_larger_planted_limit_is_confirmed_and_a_false_one_hardly_ever()
    {
        var cases = Enumerable.Range(Effort.Seed * 10_000, Servers).Select(seed => new Case(seed)).ToList();
        var limited = cases.FindAll(one => one.Larger is not null);
        var (missed, wrong) = (limited.FindAll(one => !one.FoundLarger), cases.FindAll(one => one.ConfirmedFalse));
        output.WriteLine(
            $"The larger limit was confirmed in {limited.Count - missed.Count} of {limited.Count}, and led the headline in {limited.Count(one => one.LedWithLarger)}. "
                + $"A false one was confirmed in {wrong.Count} of {cases.Count}. "
                + $"The median was {cases.Select(one => one.Runs).Order().ElementAt(Servers / 2)} runs."
        );
        missed.ForEach(one => output.WriteLine($"Missed: {one}"));
        wrong.ForEach(one => output.WriteLine($"False: {one}"));

        Assert.InRange(missed.Count, 0, 0.05 * limited.Count);
        Assert.InRange(wrong.Count, 0, 0.02 * cases.Count);
    }

    [Theory]
    [InlineData(0, Effect.Gain)]
    [InlineData(5, Effect.Gain)]
    [InlineData(10, Effect.NoGain)]
    public void Looking_after_every_pair_gives_the_wrong_answer_no_more_often_than_one_look_may(
        int percent,
        Effect wrong
    )
    {
        const int Trials = 2000;
        var random = new Random(Effort.Seed);
        Effect Decide(int trial)
        {
            // The sides differ in noise, and the machine drifts by up to 1% a run.
            var (noise, drift) = (0.01 + (0.04 * random.NextDouble()), trial % 2 * 0.02 * (random.NextDouble() - 0.5));
            List<double> control = [],
                treatment = [];
            for (var pair = 0; pair < Contrast.MostPairs; pair++)
            {
                control.Add(Normal.Sample(random, 1, 0.03) * (1 + (2 * pair * drift)));
                treatment.Add(
                    Normal.Sample(random, 1, noise) * (1 + (((2 * pair) + 1) * drift)) * (1 + (percent / 100.0))
                );
                if (Contrast.Of(control, treatment)?.Effect is { } effect and not Effect.Unclear)
                {
                    return effect;
                }
            }

            return Effect.Unclear;
        }

        Assert.InRange(Enumerable.Range(0, Trials).Count(trial => Decide(trial) == wrong), 0, 0.025 * Trials);
    }

    private sealed class Case
    {
        private readonly string _text;

        public Case(int seed)
        {
            var server = new SimulatedServer(seed);
            var analysis = CampaignAnalysis.Of(server.Investigate(server.Sweep()));
            var confirmed = analysis.Findings.Where(finding => finding.Status == FindingStatus.Confirmed).ToList();
            Larger = server.Faults.MaxBy(planted => planted.Loss);
            var found = confirmed.Find(finding =>
                Larger is not null
                && finding.Id == IdOf(Larger.Fault)
                && 2 * finding.Drives.Count(Larger.Drives.Contains) >= Larger.Drives.Count
            );
            FoundLarger = found is not null;
            LedWithLarger = FoundLarger && ReferenceEquals(found, analysis.Limit?.Finding);

            // The right cause on one wrong drive is false too.
            ConfirmedFalse = confirmed.Exists(finding =>
                !finding.Drives.All(drive =>
                    server.Faults.Any(planted => IdOf(planted.Fault) == finding.Id && planted.Drives.Contains(drive))
                )
            );
            Runs = analysis.Record.RunsFor(RunPurpose.Experiment).Count();
            var trail = analysis.Trail?.Experiments.Select(step => $"\n    {Trail.Sentence(step)} {step.Effect}") ?? [];
            _text =
                $"seed {seed}, {server}. {Runs} runs confirmed {string.Join(", ", confirmed.Select(finding => $"{finding.Id} on {finding.Drives.Count}"))}.{string.Concat(trail)}";
        }

        public PlantedFault? Larger { get; }

        public bool FoundLarger { get; }

        public bool LedWithLarger { get; }

        public bool ConfirmedFalse { get; }

        public int Runs { get; }

        public override string ToString() => _text;
    }
}
