using System.Diagnostics.Eventing.Reader;
using System.Runtime.Versioning;
using NumaIo.Model.Health;

namespace NumaIo.Platform.Health;

/// <summary>What Windows' System log gains from now on. It goes by record number, since the clock may be set during a run.</summary>
internal sealed class WindowsSystemLog : ISystemLogReader
{
    private const int MostEvents = 5000;

    private readonly Func<string, int, List<string>> _query;
    private readonly long _lastSeen;

    /// <param name="query">Gives at most so many of the events that match an XPath, newest first.</param>
    public WindowsSystemLog(Func<string, int, List<string>> query)
    {
        _query = query;
        _lastSeen = Newest();
    }

    public SystemLog Read(ILookup<string, string> drives)
    {
        var cleared = Newest() < _lastSeen;
        var events = _query(EventLogDecoder.Query(after: cleared ? 0 : _lastSeen), MostEvents);
        var gap = events.Count == MostEvents ? $"only its last {MostEvents} events were read" : null;
        return new(
            SystemEvent.Fold(
                Enumerable.Reverse(events).Select(xml => EventLogDecoder.Decode(xml, drives)).OfType<SystemEvent>()
            ),
            cleared ? "it was cleared during the run" : gap
        );
    }

    public void Dispose() { }

    private long Newest() => _query("*", 1) is [var xml, ..] ? EventLogDecoder.RecordNumber(xml) : 0;

    [SupportedOSPlatform("windows")]
    public static List<string> Query(string xpath, int most)
    {
        try
        {
            using var reader = new EventLogReader(
                new EventLogQuery("System", PathType.LogName, xpath) { ReverseDirection = true }
            );
            List<string> events = [];
            while (events.Count < most && reader.ReadEvent() is { } record)
            {
                using (record)
                {
                    events.Add(record.ToXml());
                }
            }

            return events;
        }
        catch (Exception failure) when (failure is EventLogException or UnauthorizedAccessException)
        {
            throw new IOException(failure.Message.TrimEnd('.'), failure);
        }
    }
}
