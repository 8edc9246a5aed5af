using NumaIo.Model.Campaigns;
using NumaIo.Model.Machines;

namespace NumaIo.Engines;

/// <summary>The lowest offset that a timed load uses on one drive.</summary>
internal static class StartOffset
{
    // 2^64 over the golden ratio, which sends neighbouring seeds far apart.
    private const ulong Scatter = 0x9E3779B97F4A7C15;

    /// <summary>
    /// A sequential load starts where its seed says, in the first half of the target or its span, since both engines wrap round to their start and not to 0.
    /// No load writes a raw drive's first block: random bytes there can pass for an MBR with Windows, or for an Atari table with Linux.
    /// </summary>
    public static long Of(Load load, int position)
    {
        var (workload, target) = (load.Workload, load.Drives[position].Target);
        var first = workload.Writes && target.Kind == TargetKind.Raw ? 1 : 0;
        var blocks = (load.SpanEnd(position) ?? target.SizeBytes ?? 0) / workload.BlockSize;
        var choices = workload.Pattern == AccessPattern.Sequential ? Math.Min(blocks / 2, blocks - first - workload.Threads + 1) : 0;
        var skipped = choices > 0 ? (long)Math.BigMul(unchecked((ulong)(load.Seed + position) * Scatter), (ulong)choices, out _) : 0;
        return (first + skipped) * workload.BlockSize;
    }
}
