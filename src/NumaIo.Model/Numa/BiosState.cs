using System.Text.RegularExpressions;

namespace NumaIo.Model.Numa;

public sealed record BiosChange(string Name, string From, string To)
{
    public static string Describe(IEnumerable<BiosChange> changes) =>
        string.Join(", ", changes.Select(change => $"{change.Name} from {change.From} to {change.To}"));
}

/// <summary>A server's BIOS as its BMC tells it. Values are text, whatever their JSON type.</summary>
public sealed partial record BiosState(BiosVendor Vendor, IReadOnlyDictionary<string, string> Current)
{
    public string? Model { get; init; }

    public string? CpuModel { get; init; }

    /// <summary>Whether Dell's System Lockdown mode forbids every change.</summary>
    public bool InLockdown { get; init; }

    /// <summary>The server's serial number or UUID.</summary>
    public string? SystemId { get; init; }

    public string? SerialNumber { get; init; }

    /// <summary>On a Dell, the service tag. Elsewhere a product number.</summary>
    public string? Sku { get; init; }

    /// <summary>What the next restart will change, whoever staged it.</summary>
    public IReadOnlyList<BiosChange> Pending { get; init; } = [];

    /// <summary>Null when the BMC offers none, and values then go unchecked.</summary>
    public BiosRegistry? Registry { get; init; }

    public BiosState AfterRestart() =>
        this with
        {
            Current = Current.ToDictionary(
                pair => pair.Key,
                pair => Pending.FirstOrDefault(change => change.Name == pair.Key)?.To ?? pair.Value
            ),
            Pending = [],
        };

    /// <summary>The attribute as this BIOS spells it; null when it has none such.</summary>
    public string? NameOf(BiosSetting setting) =>
        setting
            .Names.Select(name =>
                Current.ContainsKey(name) ? name
                : Current.Keys.Where(key => Same(key, name) || Same(WithoutSuffix(key), name)).ToList() is [var only]
                    ? only
                : null
            )
            .FirstOrDefault(name => name is not null);

    /// <summary>What must change for the BIOS to hold these values.</summary>
    public IReadOnlyList<BiosChange> ChangesTo(IReadOnlyDictionary<string, string> values) =>
        [
            .. values
                .Where(pair => Current.TryGetValue(pair.Key, out var now) && now != pair.Value)
                .Select(pair => new BiosChange(pair.Key, Current[pair.Key], pair.Value)),
        ];

    /// <summary>Some Supermicro boards end every name in four hex digits: NUMANodesPerSocket_703E.</summary>
    public static string WithoutSuffix(string name) => HexSuffix().Replace(name, "");

    internal static bool Same(string? a, string? b) => string.Equals(a, b, StringComparison.OrdinalIgnoreCase);

    [GeneratedRegex(@"[_#][0-9A-F]{4}\z")]
    private static partial Regex HexSuffix();
}
