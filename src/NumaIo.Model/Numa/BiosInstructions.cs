using NumaIo.Model.Machines;
using NumaIo.Model.Text;

namespace NumaIo.Model.Numa;

/// <summary>What to set by hand, in the words of the host's own BIOS where its vendor is known.</summary>
public static class BiosInstructions
{
    private static readonly Dictionary<string, string> RacadmGroups = new(StringComparer.OrdinalIgnoreCase)
    {
        ["MemoryInterleaving"] = "MemSettings",
        ["NodeInterleave"] = "MemSettings",
        ["SysProfile"] = "SysProfileSettings",
        ["NumaNodesPerSocket"] = "ProcSettings",
        ["CcxAsNumaDomain"] = "ProcSettings",
        ["LogicalProc"] = "ProcSettings",
        ["SubNumaCluster"] = "ProcSettings",
    };

    /// <summary>Such as "nps4 with SMT off".</summary>
    public static string Name(string? profile, bool? smt) =>
        string.Join(" with ", new[] { profile, smt is { } on ? $"SMT {(on ? "on" : "off")}" : null }.OfType<string>());

    public static IEnumerable<string> Lines(NumaProfile? profile, bool? smt, HostInfo host, BiosVendor? vendor)
    {
        yield return $"Set the BIOS to {Name(profile?.Name, smt)}{(profile?.Description is { } description ? $" ({description})" : "")}.";
        if (profile?.Processor is { } needed && NumaDetector.FamilyOf(host.CpuModel) is { } family && family != needed)
        {
            yield return $"That profile is for {needed.Word()} processors, and this is {host.CpuModel}. Check the campaign's numaProfiles.";
        }

        vendor ??= BiosWitness.VendorOf(host.SystemVendor);
        var described = Enum.GetValues<BiosVendor>()
            .Where(each => profile is null || profile.Bios.ContainsKey(each))
            .ToList();
        foreach (var each in described.Where(each => each == vendor || !described.Exists(other => other == vendor)))
        {
            var settings = BiosTarget
                .Settings(each, profile, smt)
                .Select(setting => $"{string.Join(" or ", setting.Names)} = {setting.Values[0]}");
            yield return $"  {each.Word()}: {string.Join(", ", settings)}";
        }

        if (vendor == BiosVendor.Hpe)
        {
            yield return "If one of these is locked, first set WorkloadProfile = Custom and AMDPerformanceWorkloadProfile = Disabled.";
        }

        var dell = BiosTarget.Settings(BiosVendor.Dell, profile, smt);
        if (
            vendor == BiosVendor.Dell
            && described.Contains(BiosVendor.Dell)
            && dell.All(setting => RacadmGroups.ContainsKey(setting.Names[0]))
        )
        {
            yield return "With racadm:";
            foreach (var setting in dell)
            {
                var value = setting.Values[0].All(letter => char.IsAsciiLetterOrDigit(letter) || letter == '-')
                    ? setting.Values[0]
                    : host.Shell().Quote(setting.Values[0]);
                yield return $"  racadm set BIOS.{RacadmGroups[setting.Names[0]]}.{setting.Names[0]} {value}";
            }

            yield return "  racadm jobqueue create BIOS.Setup.1-1";
        }
    }
}
