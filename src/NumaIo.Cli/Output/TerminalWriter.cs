using System.Text;

namespace NumaIo.Cli.Output;

/// <summary>Writes to a terminal that may be closed at any time. What nobody can read any more must not keep a campaign from stopping cleanly.</summary>
internal sealed class TerminalWriter(TextWriter terminal) : TextWriter
{
    public override Encoding Encoding => terminal.Encoding;

    /// <summary>A failed write to a file or a pipe stays an error.</summary>
    public static void Install()
    {
        if (!Console.IsOutputRedirected)
        {
            Console.SetOut(new TerminalWriter(Console.Out));
        }

        if (!Console.IsErrorRedirected)
        {
            Console.SetError(new TerminalWriter(Console.Error));
        }
    }

    public override void Write(char value) => Write(value.ToString());

    public override void Write(char[] buffer, int index, int count) => Write(new string(buffer, index, count));

    public override void Write(string? value)
    {
        try
        {
            terminal.Write(value);
        }
        catch (IOException)
        {
            // The terminal has been closed.
        }
    }
}
