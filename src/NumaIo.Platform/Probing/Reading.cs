using System.Text.Json;
using NumaIo.Model.Text;

namespace NumaIo.Platform.Probing;

/// <summary>What one source said, or why it said nothing.</summary>
public sealed record Reading<T>(T? Value, string? Error = null)
{
    public bool TimedOut => Error?.StartsWith("no answer within", StringComparison.Ordinal) == true;

    public Reading<TNext> Then<TNext>(Func<T, Reading<TNext>> next) =>
        Error is null && Value is { } value ? next(value) : new(default, Error ?? "it gave no answer");
}

public static class Readings
{
    /// <summary>Asks for a value that a bundle keeps as JSON. An exception becomes the error.</summary>
    public static Reading<T> Record<T>(this IProbes probes, string key, Func<T> ask) =>
        probes.Decode(
            key,
            () => ProbeResult.Of(JsonFormat.Write(ask())),
            data => JsonSerializer.Deserialize<T>(data, JsonFormat.Options)
        );

    /// <summary>Asks about all the items at once, so that one that hangs costs the others no time.</summary>
    public static TResult[] AtOnce<T, TResult>(IEnumerable<T> items, Func<T, TResult> ask) =>
        Task.WhenAll(
                items.Select(item =>
                    Task.Factory.StartNew(
                        () => ask(item),
                        CancellationToken.None,
                        TaskCreationOptions.LongRunning,
                        TaskScheduler.Default
                    )
                )
            )
            .GetAwaiter()
            .GetResult();

    internal static Reading<T> Decode<T>(
        this IProbes probes,
        string key,
        Func<ProbeResult> ask,
        Func<byte[], T?> decode
    )
    {
        var answer = probes.Read(key, ask);
        if (answer.Data is null)
        {
            return new(default, answer.Error?.TrimEnd('.') ?? $"error {answer.ErrorCode}");
        }

        try
        {
            return decode(answer.Data) is { } value ? new(value) : new(default, "it gave no answer");
        }
        catch (Exception damage) when (damage is JsonException or InvalidDataException)
        {
            return new(default, $"its answer is damaged ({damage.Message.TrimEnd('.')})");
        }
    }
}
