namespace NumaIo.Model.Numa;

/// <summary>What a BIOS allows: the values of each attribute, and which settings lock others.</summary>
public sealed record BiosRegistry(IReadOnlyDictionary<string, BiosAttributeRule> Attributes, IReadOnlyList<BiosLock> Locks);

/// <param name="Values">Empty for an attribute that is not a choice.</param>
public sealed record BiosAttributeRule(bool ReadOnly, IReadOnlyList<string> Values);

/// <summary><paramref name="Attribute"/> is read-only while all the conditions hold, or with <paramref name="Any"/> one of them.</summary>
public sealed record BiosLock(string Attribute, IReadOnlyList<BiosCondition> Conditions, bool Any)
{
    public bool Holds(IReadOnlyDictionary<string, string> values) =>
        Any ? Conditions.Any(condition => condition.Holds(values)) : Conditions.All(condition => condition.Holds(values));
}

public sealed record BiosCondition(string Attribute, bool Equal, string Value)
{
    public bool Holds(IReadOnlyDictionary<string, string> values) => values.TryGetValue(Attribute, out var value) && BiosState.Same(value, Value) == Equal;
}
