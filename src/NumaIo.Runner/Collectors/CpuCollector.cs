using NumaIo.Engines;
using NumaIo.Model.Results;
using NumaIo.Platform;
using NumaIo.Platform.Processes;

namespace NumaIo.Runner.Collectors;

/// <summary>Each CPU's use over the window. Null when a reading is missing or no time passed on any CPU.</summary>
internal sealed class CpuCollector(IHost host) : Collector("CPU times")
{
    private IReadOnlyList<CpuTimes>? _before;
    private IReadOnlyList<CpuTimes>? _after;

    public override void WindowOpened(IReadOnlyList<ChildProcess> engines) => _before = host.ReadCpuTimes();

    public override void WindowClosed() => _after = host.ReadCpuTimes();

    public override LoadOutcome Finish(LoadOutcome outcome)
    {
        var earlier = (_before ?? []).ToDictionary(times => times.Cpu);
        var usage = new List<CpuUsage>();
        foreach (var end in _after ?? [])
        {
            if (earlier.TryGetValue(end.Cpu, out var start) && end.Total > start.Total)
            {
                double Percent(double seconds) =>
                    Math.Round(Math.Clamp(100 * seconds / (end.Total - start.Total), 0, 100), 3);
                double? Optional(double? seconds) => seconds is { } known ? Percent(known) : null;
                usage.Add(
                    new(
                        end.Cpu.Group,
                        end.Cpu.Index,
                        Percent(end.User - start.User),
                        Percent(end.Kernel - start.Kernel),
                        Optional(end.Dpc - start.Dpc),
                        Optional(end.Interrupt - start.Interrupt)
                    )
                );
            }
        }

        return outcome with
        {
            Cpu = usage.Count > 0 ? usage : null,
        };
    }
}
