using System.Globalization;
using NumaIo.Model.Reading;
using NumaIo.Model.Text;

namespace NumaIo.Model.Campaigns;

/// <summary>How much of each drive or file a workload uses, from its start. One of the two is set.</summary>
public readonly record struct DriveSpan(long? Bytes, double? Percent)
{
    private const double LeastPercent = 0.01;

    private static readonly ValueRule<long> Size = Expect.Size(1L << 20, 1L << 50);

    /// <summary>100% reads as the default, which has neither figure.</summary>
    internal static ValueRule<DriveSpan> Rule { get; } =
        new(Read, text =>
            text.Contains('%')
                ? "Use a percentage from 0.01% to 100%."
                : $"{Size.Fix(text)} For a share of the drive, write its sign, as in \"25%\"."
        );

    public static DriveSpan OfBytes(long bytes) => new(bytes, null);

    /// <summary>Null for a share of a target whose size is unknown.</summary>
    public long? BytesOf(long? targetBytes) => Bytes ?? (long?)(targetBytes * (decimal?)Percent / 100);

    /// <summary>As a campaign file takes it.</summary>
    public override string ToString() =>
        Bytes is { } bytes ? Display.Size(bytes) : Percent?.ToString(CultureInfo.InvariantCulture) + "%";

    /// <summary>Null for the whole drive, and for text that is no span.</summary>
    public static DriveSpan? Parse(string text) => Read(text)?.OrWhole();

    /// <summary>Null for the default.</summary>
    internal DriveSpan? OrWhole() => this == default ? null : this;

    private static DriveSpan? Read(string text)
    {
        if (!text.Contains('%'))
        {
            return Size.Parse(text) is { } bytes ? OfBytes(bytes) : null;
        }

        return Expect.Percent(LeastPercent).Parse(text) switch
        {
            null => null,
            100 => default(DriveSpan),
            var percent => new(null, percent),
        };
    }
}
