using NumaIo.Model.Machines;

namespace NumaIo.Model.Memory;

/// <summary>One pinned thread, and the node that its share of the arrays is bound to.</summary>
public sealed record Worker(Cpu Cpu, int MemoryNode);

/// <summary>The threads of one measurement.</summary>
/// <param name="ShareBytes">Each thread's share of each array.</param>
public sealed record Team(IReadOnlyList<Worker> Workers, long ShareBytes, bool? MeasuresCache)
{
    public const int Arrays = 3;

    public long ArrayBytes => ShareBytes * Workers.Count;

    /// <summary>Equal for teams that would measure the same thing, as a node and a package do under NPS1.</summary>
    public string Key => string.Join(' ', Workers.Select(worker => $"{worker.Cpu.Id}@{worker.MemoryNode}").Order(StringComparer.Ordinal));
}

public sealed record ScopedTeam(MemoryScope Scope, ThreadLayout Layout, Team Team);
