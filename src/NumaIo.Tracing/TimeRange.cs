namespace NumaIo.Tracing;

/// <summary>Seconds from the start of an ETW session, or from the first sample of a perf recording.</summary>
/// <param name="To">Not included.</param>
public sealed record TimeRange(double From, double To)
{
    public static TimeRange Whole { get; } = new(double.NegativeInfinity, double.PositiveInfinity);

    public bool Contains(double seconds) => seconds >= From && seconds < To;
}
