using System.Text.Json.Nodes;

namespace NumaIo.Platform.Redfish;

/// <summary>An iDRAC applies pending BIOS settings only through a configuration job, and takes no more while one is scheduled.</summary>
internal sealed class DellJobs(RedfishSession session, string pendingLink, JsonObject pending)
{
    private const int MostPolls = 90;

    private readonly string _jobs = (
        pending.Link("Oem", "Dell", "Jobs") ?? RedfishSession.Root + "Managers/iDRAC.Embedded.1/Jobs"
    ).TrimEnd('/');

    /// <summary>Makes sure that a job will run at the next restart.</summary>
    /// <param name="location">Where the BMC said that it made one, if it did.</param>
    public string Schedule(string? location)
    {
        var job = JobAt(location)
            ?? Waiting()
            ?? JobAt(
                session
                    .Expect(
                        session.Send(HttpMethod.Post, _jobs, new() { ["TargetSettingsURI"] = pendingLink }),
                        "create a configuration job"
                    )
                    .Location
            )
            ?? throw session.Failure(
                "bmc-refused",
                "The iDRAC did not say which job it created. Look at: racadm jobqueue view"
            );
        var state = Await(session, job);

        // A job that exists and tells no state cannot be awaited. The BIOS after the restart shows whether it ran.
        return state.Text("JobState") == "Scheduled" || (state.Text("JobState") is null && state.Text("Id") is not null)
            ? job
            : throw session.Failure(
                "bmc-refused",
                $"The iDRAC did not schedule the BIOS change. {Describe(job, state)} Look at: racadm jobqueue view"
            );
    }

    /// <summary>Drops the pending settings and their job. The caller has made sure that they are its own.</summary>
    public void Cancel()
    {
        if (Waiting() is { } job)
        {
            session.Expect(session.Send(HttpMethod.Delete, job), $"delete the job {job}");
        }

        // Deleting the job may have cleared them.
        var clear = (pending.At("Actions", "Oem") as JsonObject)
            ?.FirstOrDefault(action => action.Key.EndsWith("ClearPending", StringComparison.Ordinal))
            .Value.Text("target");
        if (clear is not null && session.Get(pendingLink)["Attributes"] is JsonObject { Count: > 0 })
        {
            session.Expect(session.Send(HttpMethod.Post, clear, []), "clear the pending settings");
        }
    }

    /// <summary>Waits until the job is scheduled or has ended, or patience runs out.</summary>
    public static JsonObject Await(RedfishSession session, string job)
    {
        for (var poll = 1; ; poll++)
        {
            var state = session.Send(HttpMethod.Get, job).Body;
            if (poll == MostPolls || state.Text("JobState") is null or "Scheduled" || HasEnded(state))
            {
                return state;
            }

            session.Pause();
        }
    }

    public static string Describe(string job, JsonObject state) =>
        $"Job {job.Split('/')[^1]} is {state.Text("JobState") ?? "gone"}. {state.Text("Message")}".TrimEnd();

    private static bool HasEnded(JsonNode job) =>
        job.Text("JobState") is "Completed" or "CompletedWithErrors" or "Failed" or "RebootFailed";

    // The reply may point at a task, whose id is the job's.
    private string? JobAt(string? location) =>
        location?.TrimEnd('/').Split('/')[^1] is ['J', 'I', 'D', ..] id ? $"{_jobs}/{id}" : null;

    private string? Waiting() =>
        session
            .Members(session.Get(_jobs + "?$expand=*($levels=1)"))
            .AsEnumerable()
            .Reverse()
            .Select(member => member.Text("JobState") is null && member.Link() is { } link ? session.Get(link) : member)
            .Where(job => job.Text("JobType") == "BIOSConfiguration" && !HasEnded(job))
            .Select(job => JobAt(job.Text("Id")))
            .FirstOrDefault();
}
