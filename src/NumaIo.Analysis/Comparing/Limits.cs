using NumaIo.Model;
using NumaIo.Model.Text;

namespace NumaIo.Analysis.Comparing;

public enum Metric
{
    /// <summary>IOPS, and the scores of applications.</summary>
    Iops,
    Latency,
    P99,
    Kernel,
    Memory,
}

/// <summary>What fails a comparison: a gated figure that gets worse by more than the tolerance.</summary>
public sealed record Limits(double TolerancePercent, IReadOnlyList<Metric> Gates)
{
    public static Limits Default { get; } = new(5, [Metric.Iops]);

    public static Limits Parse(string? tolerance, string? gates)
    {
        var percent = Default.TolerancePercent;
        if (tolerance is not null && !(Units.TryPercent(tolerance, out percent) && percent is >= 0 and < 100))
        {
            throw new NumaIoException("bad-arguments", $"--tolerance {tolerance} is not a percentage from 0 to below 100. Write it as 5% or 2.5.");
        }

        // PowerShell turns a bare list into words with blanks between them.
        var words = gates?.Split([',', ' '], StringSplitOptions.RemoveEmptyEntries);
        return new(percent, words is null ? Default.Gates : words.Length == 0 ? throw BadGate("") : [.. words.Select(Gate).Distinct().Order()]);
    }

    private static Metric Gate(string word) =>
        Enum.GetValues<Metric>().Cast<Metric?>().FirstOrDefault(metric => word.Equals(metric.ToString(), StringComparison.OrdinalIgnoreCase)) ?? throw BadGate(word);

    private static NumaIoException BadGate(string word) =>
        new("bad-arguments", $"--gate cannot take '{word}'. Use one or more of: {string.Join(", ", Enum.GetValues<Metric>().Select(metric => metric.Word()))}.");
}
