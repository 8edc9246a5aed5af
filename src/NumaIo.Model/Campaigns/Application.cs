namespace NumaIo.Model.Campaigns;

public enum ApplicationPlace
{
    Anywhere,
    Node,
    EachNode,
    EachL3,
}

public enum ScoreCombination
{
    Sum,
    Mean,
    Min,
    Max,
}

/// <summary>A program of the user's, run under each NUMA profile for its score.</summary>
public sealed record Application
{
    public required string Name { get; init; }

    /// <summary>The program, then its arguments. No shell reads them.</summary>
    public required IReadOnlyList<string> Command { get; init; }

    public ApplicationPlace Where { get; init; }

    /// <summary>Set when <see cref="Where"/> is one node.</summary>
    public int? Node { get; init; }

    public int TimeoutSeconds { get; init; } = 3600;

    /// <summary>Files that are copied into the working folder of each copy.</summary>
    public IReadOnlyList<string> Inputs { get; init; } = [];

    public IReadOnlyDictionary<string, string> Environment { get; init; } = new Dictionary<string, string>();

    public required ScoreRule Score { get; init; }
}

/// <param name="Pattern">A regular expression. The first group of its last match is the score.</param>
public sealed record ScoreRule(string Pattern, string Unit, bool HigherIsBetter)
{
    /// <summary>A file in the working folder. Null reads standard output.</summary>
    public string? File { get; init; }

    public ScoreCombination Combine { get; init; }
}
