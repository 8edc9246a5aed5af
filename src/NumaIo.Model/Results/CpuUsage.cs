namespace NumaIo.Model.Results;

/// <summary>Percentages of one CPU's time. Kernel excludes idle, and includes DPC (softirq on Linux) and interrupt time.</summary>
public sealed record CpuUsage(
    int Group,
    int Index,
    double User,
    double Kernel,
    double? Dpc = null,
    double? Interrupt = null
);
