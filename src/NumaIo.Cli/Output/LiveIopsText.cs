using NumaIo.Model.Results;
using NumaIo.Model.Text;

namespace NumaIo.Cli.Output;

/// <summary>Each drive's live IOPS, for the console and for JSON.</summary>
internal static class LiveIopsText
{
    public const int UsualWidth = 120;

    private const string Indent = "      ";
    private const string Between = "   ";
    private const int FigureWidth = 6;

    /// <summary>In as many columns as fit.</summary>
    public static IEnumerable<string> Lines(IReadOnlyList<LiveIops> drives, int width)
    {
        var names = drives.Select(drive => Terminal.Printable(Path.GetFileName(drive.Drive))).ToList();
        if (names.Distinct().Count() < names.Count)
        {
            names = [.. drives.Select(drive => Terminal.Printable(drive.Drive))];
        }

        var longest = names.Max(name => name.Length);
        var cells = names.Zip(drives, (name, drive) =>
            $"{name.PadRight(longest)} {Display.Brief(drive.Iops), FigureWidth}"
        );
        var columns = Math.Max(1, (width - Indent.Length) / (longest + 1 + FigureWidth + Between.Length));
        var total = drives.Aggregate((double?)0, (sum, drive) => sum + drive.Iops);
        return cells
            .Chunk(columns)
            .Select(row => Indent + string.Join(Between, row))
            .Prepend($"{Indent}IOPS now: {Display.Brief(total)}");
    }

    public static object? Json(IReadOnlyList<LiveIops>? drives) => drives?.Select(one => new { one.Drive, one.Iops });
}
