using NumaIo.Model.Machines;
using NumaIo.Platform.Recording;
using NumaIo.Runner.Requests;
using NumaIo.Runner.Safety;

namespace NumaIo.Runner.Planning;

/// <summary>What does not stop a campaign from starting, and so would show only once it runs. A dry run says it now.</summary>
internal static class LateTrouble
{
    public static IEnumerable<string> Warnings(RunRequest request, Preparation preparation, HostFacts? facts)
    {
        foreach (var unused in Consent.Unused(request, preparation.Plan))
        {
            yield return unused;
        }

        if (facts?.Elevated == false && preparation.Plan.Targets.Any(target => target.Kind == TargetKind.Raw))
        {
            yield return "This process is not elevated, so the engine may be unable to open the drives. Run it as an administrator or root.";
        }

        if (request.Campaign.Trace && TraceRecording.Obstacle() is { } obstacle)
        {
            yield return $"No trace could be recorded. {obstacle}";
        }
    }
}
