using System.Text;
using System.Text.RegularExpressions;
using NumaIo.Model.Health;
using NumaIo.Model.Machines;
using NumaIo.Platform.Health;
using NumaIo.Platform.Probing;
using NumaIo.Platform.Processes;

namespace NumaIo.Platform.SecondSources;

/// <summary>The record numbers of the newest events that match one query, by wevtutil and then by NumaIo.</summary>
public sealed record EventRecords(Reading<long[]> Theirs, Reading<long[]> Ours);

/// <summary>Reads health and the system log as a run does, and asks the system's own tools about the log.</summary>
public static partial class HealthTrial
{
    /// <summary>NumaIo reads more than wevtutil, since the log may grow between the two.</summary>
    public const int MostEvents = 200;

    private static readonly ILookup<string, string> NoDrives = Array.Empty<string>().ToLookup(name => name);

    public static Reading<HealthLog> Health(IProbes probes, Drive drive) =>
        probes
            .Record($"self-test|health {drive.Path}", () => Source().Read(drive.Path))
            .Then<HealthLog>(reading => new(reading.Log, reading.Unknown));

    /// <summary>Opens the log and reads to its end.</summary>
    public static Reading<SystemLog> Follow(IProbes probes) =>
        probes
            .Record("self-test|log followed", () =>
            {
                using var log = Source().OpenLog();
                return log.Read(NoDrives);
            })
            .Then<SystemLog>(log => new(log, log.Unknown));

    /// <summary>Only the number of lines is kept, since the log may hold anything.</summary>
    public static Reading<int> DmesgLines(IProbes probes) =>
        probes.Record("self-test|dmesg lines", () =>
            Tool.Output("dmesg").Split('\n', StringSplitOptions.RemoveEmptyEntries).Length
        );

    /// <summary>Only their numbers are kept, since an event of any kind may name users.</summary>
    public static EventRecords AnyEvents(IProbes probes) =>
        new(
            Wevtutil(probes, "any", "*"),
            probes.Record("self-test|events any", () => Query("*").Select(EventLogDecoder.RecordNumber).ToArray())
        );

    /// <summary>The storage and hardware faults that a run looks for, which are kept whole.</summary>
    public static EventRecords FaultEvents(IProbes probes)
    {
        var query = EventLogDecoder.Query(after: 0);
        return new(
            Wevtutil(probes, "faults", query),
            probes.Decode<long[]>(
                "self-test|events faults",
                () => ProbeResult.Of(string.Join('\0', Query(query))),
                data =>
                    [
                        .. Encoding
                            .UTF8.GetString(data)
                            .Split('\0', StringSplitOptions.RemoveEmptyEntries)
                            .Select(EventLogDecoder.RecordNumber),
                    ]
            )
        );
    }

    private static IHealthSource Source() => OperatingSystem.IsWindows() ? new WindowsHealth() : new LinuxHealth();

    private static List<string> Query(string xpath) =>
        OperatingSystem.IsWindows()
            ? WindowsSystemLog.Query(xpath, MostEvents)
            : throw new PlatformNotSupportedException();

    private static Reading<long[]> Wevtutil(IProbes probes, string name, string xpath) =>
        probes.Record($"self-test|wevtutil {name}", () =>
            RecordId()
                .Matches(
                    Tool.Output(
                        SystemTool.InWindows("wevtutil.exe"),
                        "qe",
                        "System",
                        $"/q:{xpath}",
                        "/c:10",
                        "/rd:true",
                        "/f:xml"
                    )
                )
                .Select(match => long.Parse(match.Groups[1].ValueSpan, provider: null))
                .ToArray()
        );

    [GeneratedRegex(@"<EventRecordID>([0-9]+)<")]
    private static partial Regex RecordId();
}
