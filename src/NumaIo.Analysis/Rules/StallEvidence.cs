using NumaIo.Analysis.Figures;
using NumaIo.Model.Health;
using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Rules;

/// <summary>What the drives' health and the system log showed around a stall.</summary>
public static class StallEvidence
{
    /// <summary>Null when neither showed anything.</summary>
    public static string? Of(StallEvent stall) =>
        Display.Sentences(Heat(stall), Logged(stall)) is { Length: > 0 } text ? text : null;

    // Of several drives, one that throttled, or else the hottest.
    private static string? Heat(StallEvent stall)
    {
        var telling = stall
            .Positions.Select(position => Around(stall, position))
            .Where(readings => readings.Hottest is not null || readings.Throttled)
            .MaxBy(readings => (readings.Throttled, readings.Hottest));
        if (telling is null)
        {
            return null;
        }

        string?[] sides =
        [
            telling.Before?.TemperatureCelsius is { } before ? $"{before} °C before {telling.Span}" : null,
            telling.After?.TemperatureCelsius is { } after ? $"{after} °C after {telling.Span}" : null,
        ];
        string?[] facts =
        [
            telling.Hottest is null ? null : "was at " + string.Join(" and ", sides.OfType<string>()),
            telling.Throttled ? "throttled for heat in between" : null,
        ];
        return $"{telling.Key} {string.Join(", and ", facts.OfType<string>())}.";
    }

    private static Readings Around(StallEvent stall, int position)
    {
        var drive = stall.Run.Drives[position];
        var during = drive.HealthDuring ?? [];
        var before = during.LastOrDefault(reading => reading.Second <= stall.Stall.Start);
        var after = during.FirstOrDefault(reading => reading.Second > stall.Stall.End);
        return new(
            stall.Point.Drives[position].Target.Key,
            before?.Log ?? drive.HealthBefore?.Log,
            after?.Log ?? drive.HealthAfter?.Log,
            during.Count > 0 ? "the stall" : "the run"
        );
    }

    // The log is kept for a run or a part, without the time of each entry.
    private static string? Logged(StallEvent stall)
    {
        var step = stall.Run.Soak?.PartAt(stall.Stall.Start) ?? stall.Run;
        var keys = stall.Positions.Select(position => stall.Run.Drives[position].Key).ToList();
        var events = (step.SystemLog?.Events ?? [])
            .Where(entry => entry.Drives.Count == 0 || entry.Drives.Any(keys.Contains))
            .GroupBy(entry => (entry.Kind, entry.Source))
            .Select(alike => alike.First() with { Count = alike.Sum(entry => entry.Count) })
            .Select(entry => $"{entry.Counted()} ({entry.Source})")
            .ToList();
        return events.Count == 0
            ? null
            : $"In that {(step.Part is null ? "run" : "part of the soak")} the system log gained {Display.Names(events)}.";
    }

    /// <param name="Span">What the readings lie on either side of.</param>
    private sealed record Readings(string Key, HealthLog? Before, HealthLog? After, string Span)
    {
        public int? Hottest => new[] { Before?.TemperatureCelsius, After?.TemperatureCelsius }.Max();

        public bool Throttled =>
            After?.ThrottleEvents > Before?.ThrottleEvents || After?.ThrottleSeconds > Before?.ThrottleSeconds;
    }
}
