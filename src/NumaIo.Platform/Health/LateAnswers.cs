namespace NumaIo.Platform.Health;

/// <summary>The drives of a campaign that have once failed to give their names in time, each with the question last put to it.</summary>
public sealed class LateAnswers
{
    private readonly Dictionary<string, Task<IReadOnlyList<string>>> _asked = [];

    internal bool Has(string key) => _asked.ContainsKey(key);

    /// <summary>A question that still hangs is not put again, since each holds a thread.</summary>
    internal Task<IReadOnlyList<string>> Ask(string key, Func<Task<IReadOnlyList<string>>> ask) =>
        _asked.GetValueOrDefault(key) is { IsCompleted: false } pending ? pending : ask();

    internal void Note(string key, Task<IReadOnlyList<string>> asked)
    {
        if (!asked.IsCompleted || Has(key))
        {
            _asked[key] = asked;
        }
    }
}
