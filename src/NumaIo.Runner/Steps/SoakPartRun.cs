using System.Diagnostics.CodeAnalysis;
using NumaIo.Engines;
using NumaIo.Model.Results;
using NumaIo.Model.Text;
using NumaIo.Planning.Scheduling;
using NumaIo.Runner.Collectors;

namespace NumaIo.Runner.Steps;

/// <summary>What a part of a soak needs beyond any other run.</summary>
[SuppressMessage("Design", "CA1001", Justification = "A launch disposes its collectors.")]
internal sealed class SoakPartRun(RunContext context, PartToRun part, Load load)
{
    private readonly LiveIopsCollector _live = new(load, context.ShowLive);

    public Collector[] Collectors()
    {
        var situation = context.Situation;
        var nvme = load
            .Drives.Select(drive => drive.Target)
            .Where(target => target.Serial is not null)
            .Where(target => situation.Machine.Drives.Any(drive => drive.Serial == target.Serial && drive.IsNvme));
        var period = TimeSpan.FromSeconds(situation.Campaign.Soak!.HealthSeconds);
        return [_live, new HealthPollCollector(new(context.Host, [.. nvme]), period)];
    }

    /// <summary>Every part has all of the soak's drives, so one that is left out is there with no measurement.</summary>
    public RunStep Marked(RunStep run)
    {
        var results = run.Drives.ToDictionary(drive => drive.Key);
        return run with
        {
            Point = part.Whole,
            Part = new(part.Number, load.DurationSeconds, _live.OpenedAt),
            Drives =
            [
                .. part.Whole.Drives.Select(drive =>
                    results.GetValueOrDefault(drive.Target.Key) ?? new(drive.Target.Key, null)
                ),
            ],
        };
    }

    /// <summary>Once a failed part is committed.</summary>
    public void SayWhatFollows(int repeat)
    {
        var leftOut = SoakSource.LeftOut(context.Situation, part.Whole, repeat);
        var lost = load.Drives.Select(drive => drive.Target.Key).Intersect(leftOut).ToList();
        if (lost.Count == 0)
        {
            context.Say("      The soak goes on, and makes up the time.");
            return;
        }

        var next =
            lost.Count == load.Drives.Count ? "The soak ends early" : $"The soak goes on without {Display.Names(lost)}";
        context.Warn(
            $"{next}, after {SoakSource.MostFailures} failed parts. Once the cause is fixed, run --retry-failed measures any time that is left with every drive."
        );
    }
}
