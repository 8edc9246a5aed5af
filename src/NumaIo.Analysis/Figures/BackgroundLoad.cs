namespace NumaIo.Analysis.Figures;

/// <summary>When other programs take enough CPU to disturb a measurement.</summary>
internal static class BackgroundLoad
{
    public const string Remedy =
        "Find it in Task Manager or top (updates, virus scans and indexing are common), and stop it or let it finish.";

    // Just under one, so that a single busy thread counts.
    private const double LeastCpus = 0.9;
    private const double LeastShareOfMachine = 0.01;

    public static bool IsHeavy(double? busyCpus, int machineCpus) =>
        busyCpus >= Math.Max(LeastCpus, LeastShareOfMachine * machineCpus);
}
