using NumaIo.Model.Memory;
using NumaIo.Model.Text;
using NumaIo.Platform.Binding;

namespace NumaIo.Memory;

/// <summary>A team's memory: for each worker, a block on its memory node.</summary>
internal sealed class BoundMemory : IDisposable
{
    // Bound memory that runs out gets a process killed, so some is always left.
    private const double MostOfFree = 0.8;

    // Windows treats the node as a preference, and a few stray pages do not change a figure.
    private const double LeastOnNode = 0.99;
    private const int SampledPages = 1024;

    private readonly IMemoryHost _host;
    private readonly Team _team;
    private readonly List<Allocation> _blocks = [];

    /// <exception cref="BindingException">The memory cannot be had where the team needs it.</exception>
    public BoundMemory(IMemoryHost host, Team team)
    {
        (_host, _team) = (host, team);
        ThrowIfShort("the machine, or NumaIo's container,", team.Workers.Count, host.FreeBytes());
        foreach (var node in team.Workers.GroupBy(worker => worker.MemoryNode))
        {
            ThrowIfShort($"node {node.Key}", node.Count(), host.FreeBytes(node.Key));
        }

        try
        {
            foreach (var worker in team.Workers)
            {
                _blocks.Add(host.Allocate(BlockBytes, worker.MemoryNode));
                if (!_blocks[^1].Bound && worker.MemoryNode != worker.Cpu.Node)
                {
                    throw new BindingException("This system does not let NumaIo bind memory to another node. A container needs the capability SYS_NICE.");
                }
            }
        }
        catch
        {
            Dispose();
            throw;
        }
    }

    public long BlockBytes => Arrays.BytesFor(_team.ShareBytes);

    public nint this[int worker] => _blocks[worker].Address;

    /// <summary>Asks the system where pages spread evenly over each block lie. Call it once they have been touched.</summary>
    /// <exception cref="BindingException">They are not on their node.</exception>
    public PageCheck Check()
    {
        foreach (var (block, worker) in _blocks.Zip(_team.Workers))
        {
            nint[] sample = [.. Enumerable.Range(0, SampledPages).Select(page => (nint)(block.Address + (BlockBytes * page / SampledPages)))];
            if (_host.AreOnNode(sample, worker.MemoryNode) is not { } answers)
            {
                return PageCheck.NotVerified;
            }

            if (answers.Average(there => there ? 1.0 : 0) is < LeastOnNode and var share)
            {
                throw new BindingException($"Only {Display.Percent(Math.Floor(100 * share))} of the pages were on node {worker.MemoryNode}. Free some of its memory.");
            }
        }

        return PageCheck.Verified;
    }

    public void Dispose()
    {
        _blocks.ForEach(_host.Free);
        _blocks.Clear();
    }

    private void ThrowIfShort(string owner, int workers, long? free)
    {
        if (workers * BlockBytes > MostOfFree * free)
        {
            throw new BindingException(
                $"Too little memory: {owner} has {MemoryText.Mebibytes(free!.Value)} free, and the arrays need {MemoryText.Mebibytes(workers * BlockBytes)} with room to spare.");
        }
    }
}
