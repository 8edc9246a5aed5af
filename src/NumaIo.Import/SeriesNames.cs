using System.Text.RegularExpressions;
using NumaIo.Model.Campaigns;

namespace NumaIo.Import;

/// <summary>Names imported workloads after the options that tell them apart. A name that the folder has is kept.</summary>
internal sealed partial class SeriesNames
{
    private const int MostOptions = 3;
    private const int LongestOption = 32;

    private readonly Dictionary<(string Plain, Traits Traits), string> _given = [];
    private readonly Dictionary<string, Traits> _owners = [];
    private readonly HashSet<(string Plain, Traits Traits)> _seen = [];

    /// <summary>A workload that is about to be imported, so that those before it are named with it in mind.</summary>
    public void Expect(WorkloadValues values) => _seen.Add(Key(values));

    public void Remember(Workload workload)
    {
        Expect(workload.Known);
        _given.TryAdd(Key(workload.Known), SweepNumber().Replace(workload.Name, ""));
        _owners.TryAdd(workload.Name, workload.Known.Traits);
    }

    /// <summary>Charts join the workloads of one name, so other options may not take it.</summary>
    public bool IsFree(Workload workload) =>
        !_owners.TryGetValue(workload.Name, out var owner) || owner == workload.Known.Traits;

    public string For(WorkloadValues values)
    {
        var key = Key(values);
        if (_given.TryGetValue(key, out var name))
        {
            return name;
        }

        var shared = Traits.SharedBy(
            _seen.Append(key).Where(seen => seen.Plain == key.Plain).Select(seen => seen.Traits)
        );
        var telling = values
            .Traits.Options.Except(shared)
            .Take(MostOptions)
            .Select(option => NotInOptions().Replace(option[..Math.Min(option.Length, LongestOption)], "-").Trim('-'));
        return string.Join('-', telling.Prepend(key.Plain));
    }

    private static (string Plain, Traits Traits) Key(WorkloadValues values)
    {
        var traits = values.WithoutOptions().Traits.Describe();
        return (values.DefaultName() + (traits is null ? "" : "-" + NotInNames().Replace(traits, "-")), values.Traits);
    }

    [GeneratedRegex("[^A-Za-z0-9_]+")]
    private static partial Regex NotInNames();

    [GeneratedRegex("[^A-Za-z0-9_=]+")]
    private static partial Regex NotInOptions();

    [GeneratedRegex(@"\.[0-9]+\z")]
    private static partial Regex SweepNumber();
}
