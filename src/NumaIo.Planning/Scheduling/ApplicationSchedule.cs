using NumaIo.Model.Campaigns;
using NumaIo.Model.Results;

namespace NumaIo.Planning.Scheduling;

/// <summary>The order of application runs. Repeats are the outer loop, as they are for drives.</summary>
internal static class ApplicationSchedule
{
    public static IEnumerable<Work> Remaining(Situation situation)
    {
        var done = situation.Settled<ApplicationStep>().Where(step => step.NumaProfile == situation.Plan.NumaProfile).Select(step => (step.Name, step.Repeat)).ToHashSet();
        var applications = situation.Campaign.Applications.Select(application => (Application: application, Seconds: Expected(situation, application))).ToList();
        return from repeat in Enumerable.Range(1, situation.Campaign.Repeats)
               from next in applications
               where !done.Contains((next.Application.Name, repeat))
               select new ApplicationWork(next.Application, repeat) { Seconds = next.Seconds };
    }

    // Until it has run once, its time-out is all that is known.
    private static double Expected(Situation situation, Application application) =>
        situation.History.OfType<ApplicationStep>().Where(step => step.Name == application.Name).Average(step => step.Seconds) ?? application.TimeoutSeconds;
}
