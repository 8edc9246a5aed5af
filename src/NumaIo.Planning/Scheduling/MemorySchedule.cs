using NumaIo.Model.Memory;
using NumaIo.Model.Results;

namespace NumaIo.Planning.Scheduling;

/// <summary>Memory is one step in each NUMA profile.</summary>
internal static class MemorySchedule
{
    // Enough for an interval. The step is saved only at its end, so it must stay short.
    private const int MostRepeats = 5;

    public static IEnumerable<Work> Remaining(Situation situation)
    {
        if (situation.Campaign.Memory && !situation.Settled<MemoryStep>().Any(step => step.NumaProfile == situation.Plan.NumaProfile))
        {
            var options = new MemoryOptions { Repeats = Math.Min(situation.Campaign.Repeats, MostRepeats) };
            yield return new MemoryWork(options) { Seconds = new MemoryPlan(situation.Machine, options).Seconds };
        }
    }
}
