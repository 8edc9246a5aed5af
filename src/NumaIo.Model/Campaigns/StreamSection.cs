using NumaIo.Model.Reading;

namespace NumaIo.Model.Campaigns;

/// <summary>A workload's <c>streams</c> key. It gives one workload for every combination of its streams' lists.</summary>
internal static class StreamSection
{
    private const int MostStreams = 16;

    public static IEnumerable<Workload> Expand(Field entry, string? name)
    {
        foreach (var field in WorkloadKey.All.Select(key => entry[key.Name]).Where(field => field.IsPresent))
        {
            field.Problem("a workload with \"streams\" has no such value of its own. Move it into each stream.");
        }

        var list = entry["streams"];
        if (list.Items().Count is < 2 or > MostStreams)
        {
            list.Problem(
                $"the list has {list.Items().Count}. Give 2 to {MostStreams} streams, "
                    + "such as [ { \"name\": \"reader\" }, { \"name\": \"writer\", \"writePercent\": 100 } ]."
            );
            return [];
        }

        var names = new HashSet<string>(StringComparer.OrdinalIgnoreCase);
        IEnumerable<IEnumerable<Workload>> combinations =
        [
            [],
        ];
        var streams = list.Items().Select(stream => Variants(stream, names)).ToList();
        if (streams.Exists(variants => variants.Count == 0))
        {
            return [];
        }

        foreach (var variants in streams)
        {
            combinations = combinations.SelectMany(earlier => variants.Select(earlier.Append));
        }

        name ??= string.Join('-', streams.Select(variants => variants[0].Name));
        return combinations.Select(chosen => new StreamList(chosen).Whole(name));
    }

    private static List<Workload> Variants(Field stream, HashSet<string> names)
    {
        var name = WorkloadSection.Name(stream.Required("name", "\"reader\""));
        if (name is not null && !names.Add(name))
        {
            stream["name"].Problem($"\"{name}\" is already the name of a stream. Give each a name of its own.");
        }

        var combinations = WorkloadSection.Combinations(stream).Take(WorkloadSection.MostWorkloads + 1);
        stream.RefuseUnknownKeys(StrayKeys.InStream);
        return name is null ? [] : [.. combinations.Select(values => Workload.From(name, values))];
    }
}
