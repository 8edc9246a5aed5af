using NumaIo.Analysis.Doctor;
using NumaIo.Model.Machines;
using NumaIo.Platform.Probing;
using NumaIo.Platform.SecondSources;

namespace NumaIo.Runner.SelfTesting;

/// <summary>The system must take the kind of task that resumes a campaign, and Windows must let it go again.</summary>
internal static class TaskCheck
{
    private const string Id = "self-test-task";
    private const string Delete = $"schtasks /Delete /TN {TaskTrial.Name} /F";
    private const string Remedy = $"Do not rely on --reboot here. {Outcomes.ReportIt}";

    public static Check Run(Subject subject) =>
        subject.IsWindows
            ? Judge(
                TaskTrial.MakeAndRemove(subject.Probes, subject.Probes.Until(SelfTest.CleanUpDeadline)),
                subject.Facts
            )
            : Judge(TaskTrial.VerifyUnit(subject.Probes));

    private static Check Judge(TaskLife task, HostFacts facts) =>
        task switch
        {
            { Left.Value: true } => new(
                Id,
                CheckStatus.Fail,
                $"The task {TaskTrial.Name}, which cannot run, is still there after NumaIo removed it.",
                $"Remove it: {Delete}. {Remedy}"
            ),
            { Made.TimedOut: true } or { Left.Error: not null } => Outcomes.NotTried(
                Id,
                task.Made.Error ?? task.Left.Error,
                $"A task that cannot run may be left. Remove it: {Delete}"
            ),
            { Made.Value.Refusal: { } refusal } when facts.Elevated == true => new(
                Id,
                CheckStatus.Fail,
                $"The Task Scheduler refused an administrator's task: {refusal.TrimEnd('.')}.",
                $"Check that its service runs and that no policy forbids tasks. {Remedy}"
            ),
            { Made.Error: not null } or { Made.Value.Refusal: not null } => Outcomes.NotTried(
                Id,
                $"no task could be registered ({task.Made.Error ?? task.Made.Value?.Refusal})",
                "--reboot needs one. Run as administrator, and check that no policy forbids tasks."
            ),
            { Made.Value.HasFile: false } => new(
                Id,
                CheckStatus.Fail,
                "NumaIo took a task to be registered, and the Task Scheduler has no file for it.",
                Remedy
            ),
            _ => new(
                Id,
                CheckStatus.Pass,
                "A task that cannot run was registered and removed, as the Task Scheduler's own files show."
            ),
        };

    private static Check Judge(Reading<UnitReview> reading)
    {
        if (reading.Value is not { } review)
        {
            return Outcomes.NotTried(Id, reading.Error);
        }

        // It also complains of the host's own units, and exits with 0 after some complaints of ours.
        var lines = review.Complaints.Split(
            '\n',
            StringSplitOptions.RemoveEmptyEntries | StringSplitOptions.TrimEntries
        );
        if (
            Array.Find(lines, line => line.Contains($"{TaskTrial.Name}.service:", StringComparison.Ordinal)) is
            { } complaint
        )
        {
            return new(
                Id,
                CheckStatus.Fail,
                $"systemd-analyze finds fault with NumaIo's unit file: {complaint}",
                Remedy
            );
        }

        return review.ExitCode == 0
            ? new(Id, CheckStatus.Pass, "systemd-analyze accepts NumaIo's unit file. It was not installed.")
            : Outcomes.NotTried(Id, $"systemd-analyze failed. {lines.LastOrDefault()}".Trim());
    }
}
