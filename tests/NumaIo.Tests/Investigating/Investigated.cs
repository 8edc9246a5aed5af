using NumaIo.Engines.Locating;
using NumaIo.Model.Campaigns;
using NumaIo.Model.Results;
using NumaIo.Planning.Investigating;
using NumaIo.Planning.Scheduling;
using NumaIo.Runner.Planning;

namespace NumaIo.Tests.Investigating;

/// <summary>Sweeps and investigates a simulated server, with no I/O.</summary>
internal static class Investigated
{
    public static CampaignRecord Sweep(this SimulatedServer server)
    {
        var runs = Schedule
            .Remaining(new(server.Campaign, server.Machine, server.Plan))
            .Cast<MeasureWork>()
            .Select(work => server.Run(work.Point, work.Repeat, work.Purpose));
        return Synthetic.Record(server.Machine, [.. runs]) with { Manifest = new() { Campaign = server.Campaign } };
    }

    /// <param name="runs">Null for as many as fit the default budget with DiskSpd, the slower engine to start and stop.</param>
    public static CampaignRecord Investigate(
        this SimulatedServer server,
        CampaignRecord record,
        int? runs = null,
        Func<RunStep, RunStep>? disturb = null
    )
    {
        var investigation = Investigation.Of(record, server.Machine, server.Plan);
        var each = Preparation.SecondsFor(
            investigation.Timing.Warmup + investigation.Timing.Duration,
            EngineLocator.ForPlanning(EngineKind.Diskspd, null)
        );
        var left = runs ?? (int)(Investigation.DefaultBudgetSeconds / each);
        var steps = record.Steps.ToList();
        while (investigation.Next(steps, left) is { } work)
        {
            if (work is MeasureWork run)
            {
                Assert.True(left-- > 0, "The budget was overrun.");
                var measured = server.Run(run.Point, run.Repeat, run.Purpose);
                steps.Add(disturb?.Invoke(measured) ?? measured);
            }
            else
            {
                steps.Add(((DecisionWork)work).Decision);
            }
        }

        return record with
        {
            Steps = steps,
        };
    }
}
