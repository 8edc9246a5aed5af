using NumaIo.Model.Health;
using NumaIo.Platform.Probing;

namespace NumaIo.Platform.Disks;

/// <summary>Reads NVMe log page 2, SMART / Health Information, which is the same on every operating system.</summary>
internal static class HealthLogDecoder
{
    public const int Page = 2;
    public const int Bytes = 512;

    private const int ZeroCelsius = 273;
    private const long DataUnitBytes = 512_000;

    public static HealthLog Decode(RawBuffer log)
    {
        // A driver that ignores the request leaves zeros, which would read as perfect health. A drive that has gone reads as ones.
        var words = log.Entries(0, Bytes / 8, 8).Select(word => word.U64(0)).ToList();
        if (words.TrueForAll(word => word == 0) || words.TrueForAll(word => word == ulong.MaxValue))
        {
            throw new InvalidDataException("the health log is blank");
        }

        long Counter(int offset) => log.U64(offset + 8) == 0 ? long.CreateSaturating(log.U64(offset)) : long.MaxValue;
        long Both(int offset) => (long)log.U32(offset) + log.U32(offset + 4);

        return new()
        {
            CriticalWarning = log.U8(0),
            TemperatureCelsius = log.U16(1) is > 0 and var kelvin ? kelvin - ZeroCelsius : null,
            AvailableSpare = log.U8(3),
            PercentUsed = log.U8(5),
            BytesWritten = Math.Min(Counter(48), long.MaxValue / DataUnitBytes) * DataUnitBytes,
            MediaErrors = Counter(160),
            HotMinutes = Both(192),
            ThrottleEvents = Both(216),
            ThrottleSeconds = Both(224),
        };
    }
}
