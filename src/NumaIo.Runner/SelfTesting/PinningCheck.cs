using NumaIo.Analysis.Doctor;
using NumaIo.Model.Machines;
using NumaIo.Model.Text;
using NumaIo.Platform.Probing;
using NumaIo.Platform.SecondSources;

namespace NumaIo.Runner.SelfTesting;

/// <summary>A thread that is pinned to each CPU must run there, on the node that discovery gave.</summary>
internal static class PinningCheck
{
    private const string Id = "self-test-pinning";

    public static Check Run(Subject subject) =>
        Judge(
            subject.Machine,
            ThreadPlaces.Pinned(subject.Probes, subject.Machine.Cpus.Where(cpu => cpu.Allowed).Select(cpu => cpu.Id))
        );

    private static Check Judge(Machine machine, Reading<PinnedThread[]> reading)
    {
        if (reading.Value is not [_, ..] threads)
        {
            return Outcomes.NotTried(Id, reading.Error ?? "no CPU is known");
        }

        var nodes = machine.Cpus.ToLookup(cpu => cpu.Id, cpu => cpu.Node);
        var faults = threads
            .Select(thread => Fault(thread, nodes[thread.Asked].FirstOrDefault()))
            .OfType<string>()
            .ToList();
        if (faults.Count > 0)
        {
            return new(
                Id,
                CheckStatus.Fail,
                $"{faults[0]}. Wrong in all: {Display.Count(faults.Count, "CPU")}.",
                $"Do not trust placement here. {Outcomes.ReportIt}"
            );
        }

        if (Array.FindAll(threads, thread => thread.Ran is null) is [var first, ..] refused)
        {
            return Outcomes.NotTried(
                Id,
                $"CPUs {CpuId.Describe(refused.Select(thread => thread.Asked))}. {first.Refusal}"
            );
        }

        var onNode = Array.TrueForAll(threads, thread => thread.Ran!.Node is not null)
            ? ", on the expected node"
            : "; the node is unknown";
        return new(
            Id,
            CheckStatus.Pass,
            $"A thread pinned to each of {Display.Count(threads.Length, "CPU")} ran there{onNode}."
        );
    }

    private static string? Fault(PinnedThread thread, int node) =>
        thread.Ran switch
        {
            { } ran when ran.Cpu != thread.Asked => $"A thread pinned to CPU {thread.Asked} ran on {ran.Cpu}",
            { Node: { } real } when real != node =>
                $"NumaIo puts CPU {thread.Asked} on node {node}, and a thread there ran on node {real}",
            _ => null,
        };
}
