using NumaIo.Model.Machines;
using NumaIo.Model.Text;
using NumaIo.Planning.Scheduling;
using NumaIo.Runner.Planning;
using NumaIo.Runner.Requests;

namespace NumaIo.Cli.Output;

/// <summary>What a command that has passed every check would go on to do.</summary>
/// <param name="prepared">Null when the folder is complete, so that nothing would be measured.</param>
internal sealed class DryRunOutput(RunRequest request, Preparation? prepared)
{
    private readonly int _stepsLeft = prepared?.Situation.WorkNow().Count ?? 0;

    // A scratch file is filled even for reads.
    private IEnumerable<Target> Written =>
        prepared?.Plan is { } plan
            ? plan.Written.Union(plan.Targets.Where(target => target.Kind == TargetKind.Scratch))
            : [];

    public object Json() =>
        PointJson.Merge(
            prepared is null
                ? new { Campaign = request.Campaign.Name, Points = Array.Empty<object>() }
                : new PlanOutput(prepared).Json(),
            new
            {
                Folder = request.Folder.Root,
                StepsLeft = _stepsLeft,
                request.InvestigationSeconds,
                Search = request.Campaign.Tuning is not null,
                Writes = Written.Select(target => new
                {
                    target.Kind,
                    target.Serial,
                    target.Path,
                    target.Model,
                    target.SizeBytes,
                }),
            }
        );

    public void Print(bool json)
    {
        if (json)
        {
            Terminal.Json(Json());
        }
        else if (prepared is null)
        {
            Terminal.Line($"Nothing would be measured: {request.Folder.Root} is already complete.");
        }
        else
        {
            new PlanOutput(prepared).Print(inFull: Console.IsOutputRedirected, offersCommands: false);
            Terminal.Line(
                $"Every check has passed, and nothing was written. Without --dry-run, {Display.Count(_stepsLeft, "step")} would go into {request.Folder.Root}."
            );
            if (request.InvestigationSeconds is { } budget)
            {
                Terminal.Line($"Experiments would follow, for up to {Display.Time(budget)} more.");
            }
        }
    }
}
