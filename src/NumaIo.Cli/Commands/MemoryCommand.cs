using System.CommandLine;
using NumaIo.Cli.Inputs;
using NumaIo.Cli.Output;
using NumaIo.Memory;
using NumaIo.Model;
using NumaIo.Model.Memory;
using NumaIo.Model.Reading;
using NumaIo.Model.Text;
using NumaIo.Platform.Hosting;
using NumaIo.Runner.Safety;

namespace NumaIo.Cli.Commands;

internal static class MemoryCommand
{
    private static readonly Option<string[]> Scopes = CampaignOptions.List("--scopes", "NAME,...", "Any of core, l3, node, package, machine and matrix [default: all]");
    private static readonly Option<string[]> Operations = CampaignOptions.List("--operations", "NAME,...", "Any of copy, scale, add and triad; the matrix is always triad [default: all]");
    private static readonly Option<string> Threads = CampaignOptions.Text("--threads", "N", "The most threads of any measurement [default: one for each core]");
    private static readonly Option<string> ArraySize = CampaignOptions.Text("--array-size", "SIZE", "Each of the three arrays, over all threads [default: four times the L3 in use]");
    private static readonly Option<string> Seconds = CampaignOptions.Text("--seconds", "N", "How long each figure is timed for [default: 0.5]");
    private static readonly Option<string> Repeats = CampaignOptions.Text("--repeats", "N", "Measure each scope this often, and give the mean [default: 1]");

    public static Command Create() =>
        new Command("memory", "Measure STREAM-style memory bandwidth, and latency, by node") { Scopes, Operations, Threads, ArraySize, Seconds, Repeats }.Does(line =>
        {
            var options = Read(line);
            using var interruption = new Interruption();
            using var machineLock = MachineLock.Take("measuring memory");
            var machine = Hosts.Current.Discover();
            Console.Error.WriteLine($"Measuring memory for about {Display.Time(Math.Max(1, new MemoryPlan(machine, options).Seconds))}.");
            var result = MemoryBenchmark.Run(machine, options, interruption.Token);
            if (line.WantsJson())
            {
                Terminal.Json(MemoryOutput.Json(result));
                result.Warnings.ToList().ForEach(Terminal.Warning);
            }
            else
            {
                MemoryOutput.Print(result, numaProfile: null);
            }

            return ExitCode.Done;
        });

    private static MemoryOptions Read(ParseResult line)
    {
        var problems = new List<string>();
        T? One<T>(Option<string> option, ValueRule<T> rule)
            where T : struct => line.GetValue(option) is { } text ? rule.Read(text, option.Name, problems) : null;
        List<T>? Many<T>(Option<string[]> option)
            where T : struct, Enum => line.Joined(option)?.Split(',').Select(word => Expect.Word<T>().Read(word, option.Name, problems)).OfType<T>().Distinct().ToList();

        var defaults = new MemoryOptions();
        var options = new MemoryOptions
        {
            Scopes = Many<MemoryScope>(Scopes) ?? defaults.Scopes,
            Operations = Many<MemoryOperation>(Operations) ?? defaults.Operations,
            Threads = One(Threads, Expect.Whole(1, 8192)),
            ArrayBytes = One(ArraySize, Expect.Size(4 << 10, 1L << 40)),
            Seconds = One(Seconds, Expect.Number(0.001, 3600)) ?? defaults.Seconds,
            Repeats = One(Repeats, Expect.Whole(1, 1000)) ?? defaults.Repeats,
        };
        NumaIoException.ThrowIfAny("bad-arguments", "The command", problems);
        return options;
    }
}
