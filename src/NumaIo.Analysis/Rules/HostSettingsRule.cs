using NumaIo.Analysis.Doctor;
using NumaIo.Analysis.Figures;

namespace NumaIo.Analysis.Rules;

public static class HostSettingsRule
{
    public const string Id = "host-settings";

    internal static IEnumerable<Finding> Check(CampaignFigures analysis)
    {
        var biases = analysis
            .Record.Boots.SelectMany(boot =>
                boot.Facts is { } facts
                    ? new[] { HostChecks.Power(boot.Machine, facts), HostChecks.Hypervisor(facts) }
                    : []
            )
            .Where(check => check.Status == CheckStatus.Warning)
            .Distinct()
            .ToList();
        if (biases.Count > 0)
        {
            yield return new Finding(
                Id,
                Severity.Info,
                string.Join(' ', biases.Select(check => check.Message)),
                Advice: string.Join(' ', biases.Select(check => check.Remedy).Distinct())
            );
        }
    }
}
