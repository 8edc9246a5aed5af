using System.Text.Json.Nodes;
using NumaIo.Model.Numa;

namespace NumaIo.Platform.Redfish;

/// <summary>Finds and reads a BIOS attribute registry.</summary>
internal static class RegistryReader
{
    /// <summary>Null when the BMC has none to give.</summary>
    public static BiosRegistry? Fetch(
        RedfishSession session,
        string biosLink,
        string? name,
        IReadOnlyDictionary<string, string> current
    ) =>
        Places(session, biosLink, name)
            .Select(link => Read(session.Send(HttpMethod.Get, link).Body, current))
            .FirstOrDefault(registry => registry is not null);

    public static BiosRegistry? Read(JsonObject document, IReadOnlyDictionary<string, string> current)
    {
        // Supermicro's registry may lack the suffix that the attributes have.
        var bare = current.Keys.ToLookup(BiosState.WithoutSuffix);
        string? Known(string? name) =>
            name is null ? null
            : current.ContainsKey(name) ? name
            : bare[name].FirstOrDefault();

        var attributes = new Dictionary<string, BiosAttributeRule>();
        foreach (var entry in document.At("RegistryEntries", "Attributes").Items())
        {
            if (Known(entry.Text("AttributeName")) is { } name)
            {
                attributes[name] = new(entry.Text("ReadOnly") == "true", Choices(entry, current[name]));
            }
        }

        var locks = document
            .At("RegistryEntries", "Dependencies")
            .Items()
            .Select(entry => Lock(entry.At("Dependency"), Known))
            .OfType<BiosLock>();
        return attributes.Count == 0 ? null : new(attributes, [.. locks]);
    }

    // Lazy, so that nothing more is asked once a registry is found.
    private static IEnumerable<string> Places(RedfishSession session, string biosLink, string? name)
    {
        var family = name?.Split('.')[0] ?? "BiosAttributeRegistry";
        var files = session
            .Members(session.Send(HttpMethod.Get, session.Service("Registries")).Body)
            .Select(member => member.Link())
            .OfType<string>()
            .Where(link => link.Contains(family, StringComparison.OrdinalIgnoreCase))
            .OrderByDescending(link => link.Contains(name ?? family, StringComparison.OrdinalIgnoreCase));
        foreach (var file in files)
        {
            var copies = session
                .Send(HttpMethod.Get, file)
                .Body["Location"]
                .Items()
                .OrderByDescending(copy => copy.Text("Language") is ['e', 'n', ..]);
            if (
                copies
                    .Select(copy => copy.Text("Uri") ?? copy.Text("Uri", "extref"))
                    .FirstOrDefault(link => link is ['/', not '/', ..]) is
                { } link
            )
            {
                yield return link;
            }
        }

        yield return biosLink.TrimEnd('/') + "/BiosRegistry";
    }

    // Supermicro numbers its ValueNames and uses the display names as values. The current value shows which is meant.
    private static List<string> Choices(JsonNode entry, string current)
    {
        List<string> Column(string key) =>
            [.. entry.At("Value").Items().Select(choice => choice.Text(key)).OfType<string>()];
        var (names, shown) = (Column("ValueName"), Column("ValueDisplayName"));
        return !names.Contains(current) && shown.Contains(current) ? shown : names;
    }

    private static BiosLock? Lock(JsonNode? dependency, Func<string?, string?> known)
    {
        var terms = dependency.At("MapFrom").Items().ToList();
        var conditions = terms
            .Where(term =>
                term.Text("MapFromProperty") == "CurrentValue" && term.Text("MapFromCondition") is "EQU" or "NEQ"
            )
            .Select(term => new BiosCondition(
                known(term.Text("MapFromAttribute")) ?? "",
                term.Text("MapFromCondition") == "EQU",
                term.Text("MapFromValue") ?? ""
            ))
            .ToList();
        return
            dependency.Text("MapToProperty") == "ReadOnly"
            && dependency.Text("MapToValue") == "true"
            && terms.Count > 0
            && conditions.Count == terms.Count
            && known(dependency.Text("MapToAttribute")) is { } attribute
            ? new(attribute, conditions, Any: terms.Exists(term => term.Text("MapTerms") == "OR"))
            : null;
    }
}
