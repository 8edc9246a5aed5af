namespace NumaIo.Model.Results;

/// <summary>One run of one of the campaign's applications.</summary>
public sealed record ApplicationStep : Step
{
    /// <summary>The <see cref="Campaigns.Application.Name"/>.</summary>
    public required string Name { get; init; }

    public string? NumaProfile { get; init; }

    /// <summary>From 1.</summary>
    public required int Repeat { get; init; }

    /// <summary>The scores of the copies, combined. Null when the step failed.</summary>
    public double? Score { get; init; }

    /// <summary>From the first copy's start to the last one's end.</summary>
    public double? Seconds { get; init; }

    /// <summary>In the order of the launches.</summary>
    public IReadOnlyList<CopyResult> Copies { get; init; } = [];

    public override string Slot() => $"{NumaProfile} {Name} {Repeat}";
}

/// <param name="Place">Where it ran, such as <c>node 1</c>.</param>
/// <param name="Cpus">Null when it was not pinned.</param>
public sealed record CopyResult(string Place, string? Cpus)
{
    public double? Score { get; init; }

    public string? Failure { get; init; }

    /// <summary>For a copy that failed, the end of what it wrote, short enough to show.</summary>
    public string? Output { get; init; }
}
