using NumaIo.Analysis.Doctor;
using NumaIo.Model.Health;
using NumaIo.Platform.Probing;
using NumaIo.Platform.SecondSources;

namespace NumaIo.Runner.SelfTesting;

/// <summary>NumaIo must be able to read what the system's own tool reads in the log.</summary>
internal static class EventLogCheck
{
    private const string Id = "self-test-event-log";

    public static Check Run(Subject subject) =>
        subject.IsWindows
            ? Judge(HealthTrial.AnyEvents(subject.Probes), HealthTrial.FaultEvents(subject.Probes))
            : Judge(HealthTrial.Follow(subject.Probes), HealthTrial.DmesgLines(subject.Probes));

    private static Check Judge(EventRecords any, EventRecords faults)
    {
        // A real System log is never empty: clearing it leaves an event.
        if (any.Theirs.Value is [])
        {
            return Outcomes.NotTried(Id, "wevtutil listed no event");
        }

        return new[] { Difference(any), Difference(faults) }.OfType<Check>().MaxBy(check => check.Status)
            ?? new(
                Id,
                CheckStatus.Pass,
                "NumaIo finds the newest events and storage faults that wevtutil lists in the System log."
            );
    }

    private static Check? Difference(EventRecords records)
    {
        if (records.Theirs.Value is not { } theirs || records.Ours.TimedOut)
        {
            return Outcomes.NotTried(Id, records.Theirs.Error ?? records.Ours.Error);
        }

        if (records.Ours.Value is not { } ours)
        {
            return Failed($"wevtutil reads the System log, and NumaIo cannot: {records.Ours.Error}");
        }

        if (theirs.Except(ours).ToList() is not [var missed, ..])
        {
            return null;
        }

        return ours.Length == HealthTrial.MostEvents && ours.Min() > missed
            ? Outcomes.NotTried(Id, "the log grows too fast")
            : Failed($"wevtutil lists record {missed} of the System log, and NumaIo does not");
    }

    private static Check Judge(Reading<SystemLog> ours, Reading<int> dmesgLines)
    {
        if (dmesgLines.Value == 0 || ours.TimedOut)
        {
            return Outcomes.NotTried(Id, ours.Error ?? dmesgLines.Error ?? "dmesg printed nothing");
        }

        return ours.Error is null
            ? new(Id, CheckStatus.Pass, "NumaIo can read the kernel's log, as dmesg can.")
            : Failed($"dmesg reads the kernel's log, and NumaIo cannot: {ours.Error}");
    }

    private static Check Failed(string difference) =>
        new(
            Id,
            CheckStatus.Fail,
            $"{difference}.",
            $"Resets and I/O errors during a run may go unseen. {Outcomes.ReportIt}"
        );
}
