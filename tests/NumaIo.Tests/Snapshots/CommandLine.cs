using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text;

namespace NumaIo.Tests.Snapshots;

/// <summary>Calls numaio's entry point in this process, which saves starting and compiling it for every command.</summary>
internal static class CommandLine
{
    private static readonly Capture Stdout = new(Console.Out);
    private static readonly Capture Stderr = new(Console.Error);
    private static readonly object OneAtATime = new();

    // numaio keeps the first writer that it sees, so these must be in place before any test runs.
    [ModuleInitializer]
    internal static void CaptureConsole()
    {
        Console.SetOut(Stdout);
        Console.SetError(Stderr);
    }

    public static Finished Run(string[] arguments)
    {
        // At a terminal numaio wraps and colours its text. Help names the running program, which here is the test host.
        if (!Console.IsOutputRedirected || !Console.IsErrorRedirected || arguments.Contains("--help"))
        {
            return Programs.Cli(arguments);
        }

        lock (OneAtATime)
        {
            var stdout = Stdout.Start();
            var stderr = Stderr.Start();
            var exitCode = (int)Assembly.Load("numaio").EntryPoint!.Invoke(null, [arguments])!;
            return new Finished(exitCode, stdout.ToString(), stderr.ToString());
        }
    }

    /// <summary>Keeps what the calling test writes, and passes on what other tests write.</summary>
    private sealed class Capture(TextWriter console) : TextWriter
    {
        private readonly AsyncLocal<StringWriter> _kept = new();

        public override Encoding Encoding => console.Encoding;

        public StringWriter Start() => _kept.Value = new StringWriter();

        public override void Write(char value) => (_kept.Value ?? console).Write(value);

        public override void Write(string? value) => (_kept.Value ?? console).Write(value);
    }
}
