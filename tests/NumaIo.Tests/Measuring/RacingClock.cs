namespace NumaIo.Tests.Measuring;

/// <summary>An hour passes between any two readings, so every wait is over before it begins.</summary>
internal sealed class RacingClock : TimeProvider
{
    private long _readings;

    public override long GetTimestamp() => ++_readings * 3600 * TimestampFrequency;
}
