using NumaIo.Model.Text;
using Spectre.Console;
using Spectre.Console.Rendering;

namespace NumaIo.Cli.Output;

/// <summary>Stdout and stderr. Redirected output is plain ASCII lines that are never wrapped, and NO_COLOR is honoured.</summary>
internal static class Terminal
{
    private const int Unwrapped = 10_000;

    private static readonly Lazy<IAnsiConsole> Stdout = new(() => Create(Console.Out, Console.IsOutputRedirected));

    // An error may hold a command to paste, which a line break would spoil.
    private static readonly Lazy<IAnsiConsole> Stderr = new(() => Create(Console.Error, Console.IsErrorRedirected, wraps: false));

    private static readonly Lazy<IAnsiConsoleCursor> Cursor = new(() => AnsiConsole.Create(new() { Out = new AnsiConsoleOutput(Console.Error) }).Cursor);

    public static void Json<T>(T value) => Console.Out.WriteLine(JsonFormat.Write(value));

    /// <summary>Not wrapped, so that a command or path can be copied.</summary>
    public static void Line(string text = "") => Console.Out.WriteLine(Printable(text));

    public static void Heading(string text) => Show(new Text(Printable(text) + "\n", new Style(decoration: Decoration.Bold)));

    public static void Coloured(string label, Color colour, string text) =>
        Show(new Paragraph().Append(label + " ", new Style(colour)).Append(Printable(text) + "\n"));

    public static void Warning(string text) => ToStderr("warning: " + text, Color.Yellow);

    public static void Error(string text) => ToStderr(text, Color.Red);

    /// <param name="headings">One that starts with &gt; is aligned right.</param>
    public static void Table(IEnumerable<string> headings, IEnumerable<IEnumerable<string?>> rows)
    {
        var table = new Table().Border(TableBorder.None);
        foreach (var heading in headings)
        {
            table.AddColumn(new TableColumn(new Text(heading.TrimStart('>'), new Style(decoration: Decoration.Bold)))
            {
                Alignment = heading.StartsWith('>') ? Justify.Right : Justify.Left,
                Padding = new Padding(0, 0, 2, 0),
            });
        }

        foreach (var row in rows)
        {
            table.AddRow(row.Select(cell => new Text(Printable(cell ?? Display.Missing))));
        }

        Show(table);
    }

    public static void Show(IRenderable renderable) => Stdout.Value.Write(renderable);

    /// <summary>Moves the cursor of a stderr that is a terminal, whether or not colour is allowed there.</summary>
    public static void MoveUp(int lines) => Cursor.Value.MoveUp(lines);

    /// <summary>Text from a drive or a file must not steer the terminal.</summary>
    public static string Printable(string text) => string.Concat(text.Select(letter => char.IsControl(letter) && letter is not ('\n' or '\r' or '\t') ? '?' : letter));

    private static void ToStderr(string text, Color colour)
    {
        if (Console.IsErrorRedirected)
        {
            Console.Error.WriteLine(Printable(text));
        }
        else
        {
            Stderr.Value.Write(new Text(Printable(text) + "\n", new Style(colour)));
        }
    }

    private static IAnsiConsole Create(TextWriter writer, bool redirected, bool wraps = true)
    {
        var plain = redirected || Environment.GetEnvironmentVariable("NO_COLOR") is { Length: > 0 };
        var console = AnsiConsole.Create(new AnsiConsoleSettings
        {
            Out = new AnsiConsoleOutput(writer),
            Ansi = plain ? AnsiSupport.No : AnsiSupport.Detect,
            ColorSystem = plain ? ColorSystemSupport.NoColors : ColorSystemSupport.Detect,
            Interactive = InteractionSupport.No,
            Enrichment = new ProfileEnrichment { UseDefaultEnrichers = false },
        });
        if (redirected || !wraps || console.Profile.Width < 20)
        {
            console.Profile.Width = Unwrapped;
            console.Profile.Capabilities.Unicode = false;
        }

        return console;
    }
}
