namespace NumaIo.Cli.Output;

/// <summary>Lines at the foot of a terminal that are drawn over, so that days of progress do not scroll by.</summary>
internal sealed class StatusLines
{
    private List<string> _shown = [];

    /// <summary>A line of the terminal's full width would wrap.</summary>
    public static int Width => Console.WindowWidth is > 1 and var width ? width - 1 : LiveIopsText.UsualWidth;

    /// <summary>Leaves the cursor at the start of the first line. No lines clear them.</summary>
    public void Show(IReadOnlyList<string> lines)
    {
        // Windows throws when asked for the size of a console that is not there.
        if (lines.Count + _shown.Count == 0)
        {
            return;
        }

        var (width, height) = (Width, Console.WindowHeight is > 1 and var rows ? rows - 1 : int.MaxValue);
        var next = lines.Take(height).Select(line => line.Length > width ? line[..width] : line).ToList();
        var count = Math.Max(next.Count, _shown.Count);
        string Over(int row) =>
            (next.ElementAtOrDefault(row) ?? "").PadRight(_shown.ElementAtOrDefault(row)?.Length ?? 0);
        Console.Error.Write($"\r{string.Join(Environment.NewLine, Enumerable.Range(0, count).Select(Over))}\r");
        if (count > 1)
        {
            Terminal.MoveUp(count - 1);
        }

        _shown = next;
    }
}
