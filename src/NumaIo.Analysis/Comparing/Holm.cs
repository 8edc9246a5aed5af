namespace NumaIo.Analysis.Comparing;

/// <summary>Holm's (1979) correction, which keeps the chance of any false alarm in a family of tests at <see cref="FalseAlarms"/>.</summary>
internal static class Holm
{
    public const double FalseAlarms = 0.05;

    /// <summary>The highest p-value of the family that is significant; null when none is.</summary>
    public static double? Threshold(IEnumerable<double> pValues)
    {
        var sorted = pValues.Order().ToList();
        return sorted.TakeWhile((p, rank) => p <= FalseAlarms / (sorted.Count - rank)).Max(p => (double?)p);
    }
}
