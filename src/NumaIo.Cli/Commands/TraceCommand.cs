using System.CommandLine;
using System.Text;
using NumaIo.Cli.Inputs;
using NumaIo.Cli.Output;
using NumaIo.Model;
using NumaIo.Model.Traces;
using NumaIo.Runner.Traces;

namespace NumaIo.Cli.Commands;

internal static class TraceCommand
{
    public static Command Create()
    {
        var files = new Argument<string[]>("FILE")
        {
            Description = "An ETL file of 64-bit Windows, a perf recording, or the text of perf script",
            Arity = ArgumentArity.OneOrMore,
        };
        var folded = CampaignOptions.Text("--folded", "FILE", "Also write the stacks there, for flame graph tools");
        return new Command("trace", "Show kernel time by module, from a CPU trace that you recorded")
        {
            files,
            folded,
        }.Does(line => Run(line.GetRequiredValue(files), line.GetValue(folded), line.WantsJson()));
    }

    public static void ThrowIfTrace(string? folded)
    {
        // By content, so that no link or other spelling of an input gets through. The path is made full as Save makes it.
        if (!string.IsNullOrWhiteSpace(folded) && TraceFile.IsTrace(Path.GetFullPath(folded)))
        {
            throw new NumaIoException(
                "bad-arguments",
                $"--folded would overwrite the trace {folded}. Name another file, such as stacks.folded."
            );
        }
    }

    private static ExitCode Run(string[] files, string? folded, bool json)
    {
        ThrowIfTrace(folded);
        var traces = files.Select(file => (File: file, Profile: TraceFile.Read(file))).ToList();
        foreach (
            var warning in traces.SelectMany(trace => trace.Profile.Warnings.Select(text => $"{trace.File}: {text}"))
        )
        {
            Terminal.Warning(warning);
        }

        var lines = traces.SelectMany(trace => FoldedText.Lines(trace.Profile, traces.Count > 1 ? trace.File : null));
        var saved = folded is null
            ? null
            : PathOptions.Save(folded, Encoding.UTF8.GetBytes(string.Concat(lines.Select(text => text + "\n"))));
        TraceOutput.Print(traces, saved, json);
        return ExitCode.Done;
    }
}
