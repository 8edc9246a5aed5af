using NumaIo.Model.Text;

namespace NumaIo.Model.Numa;

/// <summary>The attribute values that put one BIOS in a NUMA profile and SMT state, checked against its registry.</summary>
public sealed record BiosTarget(IReadOnlyDictionary<string, string> Values, IReadOnlyList<string> Problems)
{
    public const string LockdownFix =
        "Turn System Lockdown off on the iDRAC's dashboard, or with: racadm set iDRAC.Lockdown.SystemLockdown Disabled";

    // What frees the settings that a vendor's workload profile holds, and changes nothing else.
    private static readonly string[] Neutral = ["Custom", "Disabled"];

    /// <param name="baseline">Values to go back to first, so that nothing of an earlier profile lingers.</param>
    public static BiosTarget For(
        BiosState bios,
        NumaProfile? profile,
        bool? smt,
        IReadOnlyDictionary<string, string>? baseline = null
    )
    {
        var values = new Dictionary<string, string>(baseline ?? new Dictionary<string, string>());
        var start = bios.Current.ToDictionary(pair => pair.Key, pair => values.GetValueOrDefault(pair.Key, pair.Value));
        List<string> problems = [];
        if (profile is not null && !profile.Bios.ContainsKey(bios.Vendor))
        {
            problems.Add(
                $"The profile {profile.Name} names no attributes for {bios.Vendor.Word()}. Add them in a profile file of your own."
            );
        }

        if (profile is not null && !XeonClusters.Allow(bios.CpuModel, profile))
        {
            problems.Add(
                $"The {bios.CpuModel!.Trim()} cannot be split into {profile.MemoryDomainsPerPackage} clusters, as {profile.Name} needs. Choose another profile."
            );
        }

        foreach (var setting in Settings(bios.Vendor, profile, smt))
        {
            if (bios.NameOf(setting) is not { } name)
            {
                problems.Add(
                    $"This BIOS has no attribute {string.Join(" or ", setting.Names)}. If it goes by another name here, give that in a profile file of your own."
                );
            }
            else if (setting.Values.Contains(start[name], StringComparer.OrdinalIgnoreCase))
            {
                values[name] = start[name];
            }
            else if (bios.InLockdown)
            {
                problems.Add($"The iDRAC is in System Lockdown mode, which forbids every BIOS change. {LockdownFix}");
            }
            else if (Change(bios.Registry, name, setting.Values, start, values) is { } problem)
            {
                problems.Add(problem);
            }
        }

        return new(values, [.. problems.Distinct()]);
    }

    public static IReadOnlyList<BiosSetting> Settings(BiosVendor vendor, NumaProfile? profile, bool? smt) =>
        [.. profile?.Bios.GetValueOrDefault(vendor) ?? [], .. smt is { } on ? NumaProfiles.Smt(on)[vendor] : []];

    public IReadOnlyDictionary<string, string> ValuesOrThrow(string subject)
    {
        NumaIoException.ThrowIfAny("bios-unsupported", $"Setting {subject}", Problems);
        return Values;
    }

    private static string? Change(
        BiosRegistry? registry,
        string name,
        IReadOnlyList<string> spellings,
        Dictionary<string, string> start,
        Dictionary<string, string> values
    )
    {
        var rule = registry?.Attributes.GetValueOrDefault(name);
        if (Offered(rule, spellings) is not { } value)
        {
            return $"This BIOS does not offer {spellings[0]} for {name}, only {string.Join(", ", rule!.Values)}. Choose another profile, or write one with those values.";
        }

        values[name] = value;
        var locks = registry?.Locks.Where(held => held.Attribute == name && held.Holds(start)).ToList() ?? [];
        var holders = locks
            .SelectMany(held => held.Conditions)
            .Where(condition => condition.Holds(start))
            .Select(condition => condition.Attribute)
            .Distinct()
            .ToList();
        var freed = new Dictionary<string, string>(start);
        foreach (var holder in holders)
        {
            if (Offered(registry!.Attributes.GetValueOrDefault(holder), Neutral) is { } neutral)
            {
                values[holder] = freed[holder] = neutral;
            }
        }

        if (locks.Exists(held => held.Holds(freed)))
        {
            return $"{name} is locked by {string.Join(" and ", holders.Select(holder => $"{holder} = {start[holder]}"))}. Change that first.";
        }

        return locks.Count == 0 && rule is { ReadOnly: true }
            ? $"{name} is read-only in this BIOS. Look in its setup for what locks it."
            : null;
    }

    private static string? Offered(BiosAttributeRule? rule, IReadOnlyList<string> spellings) =>
        rule is not { Values.Count: > 0 }
            ? spellings[0]
            : spellings
                .SelectMany(spelling => rule.Values.Where(value => BiosState.Same(value, spelling)))
                .FirstOrDefault();
}
