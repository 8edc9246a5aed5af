using NumaIo.Model;
using NumaIo.Model.Metrics;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Comparing;

/// <summary>What fails a comparison: a gated figure that gets worse by more than the tolerance. The IOPS gate covers application scores too.</summary>
public sealed record Limits(double TolerancePercent, IReadOnlyList<Metric> Gates)
{
    public static Limits Default { get; } = new(5, [MetricTable.Iops]);

    public static Limits Parse(string? tolerance, string? gates)
    {
        var percent = Default.TolerancePercent;
        if (tolerance is not null && !(Units.TryPercent(tolerance, out percent) && percent is >= 0 and < 100))
        {
            throw new NumaIoException(
                "bad-arguments",
                $"--tolerance {tolerance} is not a percentage from 0 to below 100. Write it as 5% or 2.5."
            );
        }

        // PowerShell turns a bare list into words with blanks between them.
        var named = (gates ?? MetricTable.Iops.Gate!)
            .Split([',', ' '], StringSplitOptions.RemoveEmptyEntries)
            .DefaultIfEmpty("")
            .Select(Gate);
        return new(percent, [.. MetricTable.Gates.Intersect(named)]);
    }

    public static string Choices => MetricTable.Choices(MetricTable.Gates, metric => metric.Gate);

    private static Metric Gate(string word) =>
        MetricTable.Gates.FirstOrDefault(metric => word.Equals(metric.Gate, StringComparison.OrdinalIgnoreCase))
        ?? throw new NumaIoException("bad-arguments", $"--gate cannot take '{word}'. Use one or more of: {Choices}.");
}
