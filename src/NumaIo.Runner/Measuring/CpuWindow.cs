using NumaIo.Model.Results;
using NumaIo.Platform;

namespace NumaIo.Runner.Measuring;

internal static class CpuWindow
{
    /// <summary>Each CPU's use between two readings. Null when either is missing or no time passed on any CPU.</summary>
    public static IReadOnlyList<CpuUsage>? Between(IReadOnlyList<CpuTimes>? before, IReadOnlyList<CpuTimes>? after)
    {
        var earlier = (before ?? []).ToDictionary(times => times.Cpu);
        var usage = new List<CpuUsage>();
        foreach (var end in after ?? [])
        {
            if (earlier.TryGetValue(end.Cpu, out var start) && end.Total > start.Total)
            {
                double Percent(double seconds) => Math.Round(Math.Clamp(100 * seconds / (end.Total - start.Total), 0, 100), 3);
                double? Optional(double? seconds) => seconds is { } known ? Percent(known) : null;
                usage.Add(new(
                    end.Cpu.Group, end.Cpu.Index, Percent(end.User - start.User), Percent(end.Kernel - start.Kernel),
                    Optional(end.Dpc - start.Dpc), Optional(end.Interrupt - start.Interrupt)));
            }
        }

        return usage.Count > 0 ? usage : null;
    }
}
