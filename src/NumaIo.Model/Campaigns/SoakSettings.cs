namespace NumaIo.Model.Campaigns;

/// <summary>Makes each run a soak, which is measured and saved in parts. The duration is then that of the whole soak.</summary>
public sealed record SoakSettings
{
    /// <summary>The longest that a part may be, and so the most that a kill loses.</summary>
    public int PartSeconds { get; init; } = 300;

    /// <summary>How often each drive's health is read within a part.</summary>
    public int HealthSeconds { get; init; } = 30;

    public int PartsIn(int seconds) => ((seconds - 1) / PartSeconds) + 1;

    /// <summary>The first part of so many seconds. Parts are of one length, since a short last one could support no far tail.</summary>
    public int FirstPartOf(int seconds) => ((seconds - 1) / PartsIn(seconds)) + 1;
}
