using NumaIo.Model.Memory;

namespace NumaIo.Planning.Scheduling;

public sealed record MemoryWork(MemoryOptions Options) : Work
{
    public override string Describe() => "memory bandwidth and latency";
}
