namespace NumaIo.Platform.Processes;

/// <summary>The end of an application's output, which is where its score and its last words are.</summary>
public static class OutputEnd
{
    public const int Limit = 4 << 20;

    /// <summary>Cuts at a line, so that half a number is never read as a score.</summary>
    public static byte[] Of(ReadOnlySpan<byte> output, int limit)
    {
        if (output.Length <= limit)
        {
            return output.ToArray();
        }

        var end = output[^limit..];
        return [.. "[NumaIo dropped the earlier output.]\n"u8, .. end[(end.IndexOf((byte)'\n') + 1)..]];
    }

    public static byte[] OfFile(string path)
    {
        using var file = new FileStream(path, FileMode.Open, FileAccess.Read, FileShare.ReadWrite | FileShare.Delete);
        var end = new byte[Math.Min(file.Length, Limit + 1)];
        file.Seek(-end.Length, SeekOrigin.End);
        file.ReadExactly(end);
        return Of(end, Limit);
    }
}
