namespace NumaIo.Model.Numa;

/// <summary>What BIOS attributes say about the NUMA profile. "Auto" neither confirms nor rules out.</summary>
public static class BiosWitness
{
    private static readonly (string Name, BiosVendor Vendor)[] Makers =
    [
        ("Dell", BiosVendor.Dell),
        ("HPE", BiosVendor.Hpe),
        ("Hewlett", BiosVendor.Hpe),
        ("Lenovo", BiosVendor.Lenovo),
        ("Supermicro", BiosVendor.Supermicro),
        ("Super Micro", BiosVendor.Supermicro),
    ];

    /// <summary>The profiles whose every attribute the BIOS holds, the one that names most attributes first.</summary>
    public static IReadOnlyList<NumaProfile> Confirmed(this BiosState bios, IEnumerable<NumaProfile> known) =>
        [
            .. known
                .Where(profile =>
                    profile.Bios.TryGetValue(bios.Vendor, out var settings)
                    && settings.All(setting => Holds(bios, setting) == true)
                )
                .Where(profile => XeonClusters.Allow(bios.CpuModel, profile))
                .OrderByDescending(profile => profile.Bios[bios.Vendor].Count),
        ];

    public static bool RulesOut(this BiosState bios, NumaProfile profile) =>
        profile.Bios.TryGetValue(bios.Vendor, out var settings)
        && settings.Any(setting => Holds(bios, setting) == false);

    public static bool? Smt(this BiosState bios)
    {
        if (Holds(bios, NumaProfiles.Smt(on: true)[bios.Vendor][0]) == true)
        {
            return true;
        }

        return Holds(bios, NumaProfiles.Smt(on: false)[bios.Vendor][0]) == true ? false : null;
    }

    /// <summary>The attributes that profiles and SMT set, and those that can lock them.</summary>
    public static IReadOnlyList<string> NumaAttributes(this BiosState bios, IEnumerable<NumaProfile> known)
    {
        var set = known
            .SelectMany(profile => BiosTarget.Settings(bios.Vendor, profile, smt: true))
            .Select(bios.NameOf)
            .OfType<string>()
            .ToList();
        var holders = bios
            .Registry?.Locks.Where(held => set.Contains(held.Attribute))
            .SelectMany(held => held.Conditions)
            .Select(condition => condition.Attribute);
        return [.. set.Concat(holders ?? []).Distinct().Where(bios.Current.ContainsKey)];
    }

    /// <summary>From a manufacturer's name, as firmware or a BMC spells it.</summary>
    public static BiosVendor? VendorOf(string? manufacturer) =>
        Makers
            .Where(maker => manufacturer?.StartsWith(maker.Name, StringComparison.OrdinalIgnoreCase) == true)
            .Select(maker => (BiosVendor?)maker.Vendor)
            .FirstOrDefault();

    private static bool? Holds(BiosState bios, BiosSetting setting)
    {
        if (bios.NameOf(setting) is not { } name)
        {
            return null;
        }

        if (setting.Values.Contains(bios.Current[name], StringComparer.OrdinalIgnoreCase))
        {
            return true;
        }

        return BiosState.Same(bios.Current[name], "Auto") ? null : false;
    }
}
