using System.Text;
using NumaIo.Model.Health;
using NumaIo.Platform.Probing;

namespace NumaIo.Platform.Health;

/// <summary>What Windows' System log gains from now on. It goes by record number, since the clock may be set during a run.</summary>
internal sealed class EventLogReader : ISystemLogReader
{
    private const int MostEvents = 5000;

    private readonly Func<string, int, ProbeResult> _query;
    private readonly long _lastSeen;

    /// <param name="query">Gives at most so many of the events that match an XPath, newest first.</param>
    public EventLogReader(Func<string, int, ProbeResult> query)
    {
        _query = query;
        _lastSeen = Newest();
    }

    public SystemLog Read(ILookup<string, string> drives)
    {
        var cleared = Newest() < _lastSeen;
        var events = Events(EventLogDecoder.Query(after: cleared ? 0 : _lastSeen), MostEvents);
        return new(
            SystemEvent.Fold(Enumerable.Reverse(events).Select(xml => EventLogDecoder.Decode(xml, drives)).OfType<SystemEvent>()),
            cleared ? "it was cleared during the run" : events.Length == MostEvents ? $"only its last {MostEvents} events were read" : null);
    }

    public void Dispose()
    {
    }

    private long Newest() => Events("*", 1) is [var xml, ..] ? EventLogDecoder.RecordNumber(xml) : 0;

    private string[] Events(string xpath, int most)
    {
        var answer = _query(xpath, most);
        return Encoding.Unicode.GetString(answer.Data ?? throw new IOException(answer.Error)).Split('\0', StringSplitOptions.RemoveEmptyEntries);
    }
}
