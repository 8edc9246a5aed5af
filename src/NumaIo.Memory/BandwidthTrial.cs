using NumaIo.Model;
using NumaIo.Model.Memory;
using NumaIo.Platform.Binding;

namespace NumaIo.Memory;

/// <summary>Times operations in one team's fresh arrays.</summary>
internal sealed class BandwidthTrial(IMemoryHost host, PinnedThreads threads, Kernels kernels, double seconds)
{
    /// <returns>A rate for each operation, in their order.</returns>
    public (double[] GbPerSecond, PageCheck Pages) Run(Team team, IReadOnlyList<MemoryOperation> operations)
    {
        using var memory = new BoundMemory(host, team);
        Arrays[] shares = [.. team.Workers.Select((_, worker) => new Arrays(memory[worker], team.ShareBytes))];
        threads.Run(team.Workers, (worker, _) => shares[worker].Fill());
        double[] rates =
        [
            .. operations.Select(operation =>
                Timing.Rate(seconds, passes => Time(team, shares, operation, passes)) * Kernels.ArraysMoved(operation) * team.ArrayBytes / 1e9),
        ];
        var pages = memory.Check();
        threads.Run(team.Workers, (worker, _) => ThrowIfWrong(team.Workers[worker], shares[worker], operations));
        return (rates, pages);
    }

    // As in STREAM, every thread does the same work and the slowest sets the time.
    private double Time(Team team, Arrays[] shares, MemoryOperation operation, long passes) => threads.Time(team.Workers, (worker, stop) =>
    {
        for (long pass = 0; pass < passes; pass++)
        {
            stop.ThrowIfCancellationRequested();
            kernels.Pass(operation, shares[worker]);
        }
    });

    private static void ThrowIfWrong(Worker worker, Arrays share, IReadOnlyList<MemoryOperation> operations)
    {
        if (!share.HoldResultOf(operations))
        {
            throw new NumaIoException(
                "memory-wrong-values",
                $"The arrays of CPU {worker.Cpu.Id} on node {worker.MemoryNode} held wrong values afterwards, so no figure is given. Test the machine's memory.",
                ExitCode.Failed);
        }
    }
}
