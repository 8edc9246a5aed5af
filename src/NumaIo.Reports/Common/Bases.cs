using NumaIo.Analysis.Figures;
using NumaIo.Model.Metrics;

namespace NumaIo.Reports.Common;

/// <summary>How a derived figure was got, in a reader's words.</summary>
public static class Bases
{
    public static string Explain(EfficiencyBasis basis) =>
        basis == EfficiencyBasis.Solo
            ? "Scaling efficiency is total IOPS over the sum of the same drives' solo IOPS."
            : "Where drives have no solo runs, scaling efficiency is total IOPS over N times the first drive's, which assumes that the drives are equal.";

    public static string Explain(PercentileBasis basis) =>
        basis switch
        {
            PercentileBasis.Histogram =>
                "The 99th percentile is read from the merged latency histograms of all drives and repeats.",
            PercentileBasis.WorstRun =>
                "Where one report covers all of a run's drives, the 99th percentile is that report's, in the worst repeat.",
            PercentileBasis.WorstStream =>
                "Without latency histograms, the 99th percentile of a workload with streams is the worst stream's, which is an upper bound.",
            _ =>
                "Without latency histograms, the 99th percentile is the worst drive's in the worst repeat, which is an upper bound.",
        };
}
