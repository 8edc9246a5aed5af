using NumaIo.Model.Text;

namespace NumaIo.Model.Health;

public enum SystemEventKind
{
    Reset,
    IoError,
    Removal,

    /// <summary>A command timed out or was sent again, and may then have succeeded.</summary>
    Retry,

    /// <summary>A machine check, or a memory or PCIe error.</summary>
    HardwareError,
}

/// <summary>Entries of the system log that are alike, with the text of the first.</summary>
/// <param name="Source">Such as <c>stornvme 129</c> or <c>kernel</c>.</param>
public sealed record SystemEvent(SystemEventKind Kind, string Source, string Message)
{
    /// <summary>The drives of the campaign that the entry names: several when they share a controller.</summary>
    public IReadOnlyList<string> Drives { get; init; } = [];

    public int Count { get; init; } = 1;

    /// <summary>A failing drive logs thousands of entries in a second, so only their number is kept.</summary>
    public static IReadOnlyList<SystemEvent> Fold(IEnumerable<SystemEvent> events) =>
    [
        .. events.GroupBy(entry => (entry.Kind, entry.Source, string.Join('\n', entry.Drives)))
            .Select(alike => alike.First() with { Count = alike.Sum(entry => entry.Count) }),
    ];

    public bool FailsItsDrive() => Kind is SystemEventKind.Reset or SystemEventKind.IoError or SystemEventKind.Removal;

    public string Counted() => Display.Count(Count, Kind switch
    {
        SystemEventKind.Reset => "reset",
        SystemEventKind.IoError => "I/O error",
        SystemEventKind.Removal => "removal",
        SystemEventKind.Retry => "retried command",
        _ => "hardware error",
    });
}

/// <summary>What the system log gained during one run.</summary>
/// <param name="Unknown">Why the events may be incomplete.</param>
public sealed record SystemLog(IReadOnlyList<SystemEvent> Events, string? Unknown = null);
