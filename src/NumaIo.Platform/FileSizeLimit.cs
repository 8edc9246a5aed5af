using System.Runtime.InteropServices;

namespace NumaIo.Platform;

/// <summary>Makes a write beyond <c>ulimit -f</c> an ordinary I/O error. Linux sends a fatal signal for it, and .NET reports a bad argument.</summary>
public static class FileSizeLimit
{
    public const string Reason = "A file would pass the limit on file size. Raise that with ulimit -f.";

    private const int SigXfsz = 25;
    private const nint Ignore = 1;

    public static void IgnoreSignal()
    {
        if (OperatingSystem.IsLinux())
        {
            _ = signal(SigXfsz, Ignore);
        }
    }

    public static bool Caused(Exception failure) =>
        failure.GetBaseException() is ArgumentOutOfRangeException { ParamName: "value" } cause
        && cause.Message.Contains("too large for the file system", StringComparison.Ordinal);

    /// <param name="file">Unbuffered, or closing it would fail again.</param>
    public static void Write(FileStream file, ReadOnlySpan<byte> bytes)
    {
        try
        {
            file.Write(bytes);
        }
        catch (ArgumentOutOfRangeException failure) when (Caused(failure))
        {
            throw new IOException(Reason, failure);
        }
    }

    /// <summary>For writes that cannot be made in one piece.</summary>
    public static void Guard(Action write)
    {
        try
        {
            write();
        }
        catch (ArgumentOutOfRangeException failure) when (Caused(failure))
        {
            throw new IOException(Reason, failure);
        }
    }

    [DllImport("libc")]
    private static extern nint signal(int number, nint handler);
}
