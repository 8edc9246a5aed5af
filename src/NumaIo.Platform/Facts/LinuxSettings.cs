using NumaIo.Model.Machines;
using NumaIo.Platform.Linux;
using NumaIo.Platform.Probing;

namespace NumaIo.Platform.Facts;

internal static class LinuxSettings
{
    private const string Policies = "/sys/devices/system/cpu/cpufreq";

    public static HostFacts Read(IProbes probes)
    {
        var sys = new SysFs(probes);
        var governors = (sys.List(Policies) ?? []).Where(name => name.StartsWith("policy", StringComparison.Ordinal))
            .Select(policy => sys.Text($"{Policies}/{policy}/scaling_governor")).OfType<string>()
            .Distinct().Order(StringComparer.Ordinal).ToList();
        return governors.Count == 0 ? new() : new() { PowerPlan = string.Join(" and ", governors), SavesPower = governors is not ["performance"] };
    }
}
