using System.CommandLine;
using System.CommandLine.Invocation;
using System.CommandLine.Parsing;
using NumaIo.Cli.Output;
using NumaIo.Model;
using NumaIo.Model.Text;
using NumaIo.Platform;

namespace NumaIo.Cli.Commands;

/// <summary>Runs one command line, and turns whatever goes wrong into a message and an exit code.</summary>
internal static class Invocation
{
    public static Option<bool> Json { get; } =
        new("--json") { Description = "Print one JSON document on stdout, and nothing else", Recursive = true };

    public static bool WantsJson(this ParseResult line) => line.GetValue(Json);

    public static Command Does(this Command command, Func<ParseResult, ExitCode> action)
    {
        command.SetAction(line => (int)action(line));
        return command;
    }

    public static ExitCode Run(RootCommand root, string[] arguments)
    {
        FileSizeLimit.IgnoreSignal();

        // An argument that starts with @ is a path or a serial here, not a file of more arguments.
        var line = root.Parse(
            arguments.Length == 0 ? ["--help"] : arguments,
            new ParserConfiguration { ResponseFileTokenReplacer = null }
        );
        try
        {
            ThrowIfMistyped(line);
            return (ExitCode)line.Invoke(new InvocationConfiguration { EnableDefaultExceptionHandler = false });
        }
        catch (Exception failure)
        {
            var error = ForUser(failure);
            if (arguments.Contains(Json.Name))
            {
                TryPrint(() => Terminal.Json(new { Error = new { error.Id, error.Message } }));
            }

            TryPrint(() => Terminal.Error("error: " + error.Message));
            return error.ExitCode;
        }
    }

    // Stdout or stderr may itself be the file that cannot grow. The exit code still tells.
    private static void TryPrint(Action print)
    {
        try
        {
            print();
        }
        catch (Exception failure) when (failure is IOException || FileSizeLimit.Caused(failure)) { }
    }

    public static NumaIoException ForUser(Exception failure) =>
        failure switch
        {
            NumaIoException known => known,
            OperationCanceledException => new("interrupted", "Stopped.", ExitCode.Interrupted),
            OutOfMemoryException => new(
                "out-of-memory",
                "NumaIo ran out of memory. Give it fewer or smaller files at a time, or use a machine with more.",
                ExitCode.Failed
            ),
            IOException or UnauthorizedAccessException => new("io-error", failure.Message, ExitCode.Failed),
            _ when FileSizeLimit.Caused(failure) => new("io-error", FileSizeLimit.Reason, ExitCode.Failed),
            _ => new(
                "internal-error",
                $"This is a fault in NumaIo {Product.Version}. Please report it with the text below.\n{failure}",
                ExitCode.Failed
            ),
        };

    private static void ThrowIfMistyped(ParseResult line)
    {
        var command = line.CommandResult.Command;

        // The parser takes a mistyped option for an argument wherever one is expected.
        var stray = line
            .CommandResult.Children.OfType<ArgumentResult>()
            .SelectMany(argument => argument.Tokens)
            .Select(token => token.Value)
            .Where(word => word is ['-', '-', ..] or ['\u2013' or '\u2014', ..] && !Path.Exists(word));
        var unknown =
            line.Action is ParseErrorAction || line.Action == command.Action
                ? stray.Concat(line.UnmatchedTokens).ToList()
                : [];
        if (line.Action is not ParseErrorAction && unknown.Count == 0)
        {
            return;
        }

        var words = command
            .Options.Select(option => option.Name)
            .Concat(command.Subcommands.Select(child => child.Name))
            .Append(Json.Name);
        var message = unknown switch
        {
            [['\u2013' or '\u2014', ..] word, ..] =>
                $"'{word}' starts with a typographic dash, as text pasted from a document does. Type two hyphens instead.",
            [var word, ..] =>
                $"'{word}' is not expected here.{(Suggestions.Nearest(word, words) is { } nearest ? $" Did you mean '{nearest}'?" : "")}",
            _ => string.Join(' ', line.Errors.Select(error => error.Message)),
        };
        throw new NumaIoException("bad-arguments", $"{message} See: {PathOf(line.CommandResult)} --help");
    }

    private static string PathOf(CommandResult result) =>
        result.Parent is CommandResult parent ? $"{PathOf(parent)} {result.Command.Name}" : "numaio";
}
