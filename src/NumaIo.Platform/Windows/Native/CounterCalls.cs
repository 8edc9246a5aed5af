using System.Runtime.InteropServices;
using NumaIo.Platform.Probing;

namespace NumaIo.Platform.Windows.Native;

/// <summary>Questions to the performance counters. Their error codes are PDH_STATUS values.</summary>
internal static partial class CounterCalls
{
    private const string Library = "pdh.dll";
    private const uint FormatLarge = 0x400;
    private const int ValueBytes = 16;

    /// <summary>A PDH_FMT_COUNTERVALUE, for a counter that needs only one sample.</summary>
    /// <param name="path">In English, whatever Windows' language is.</param>
    public static ProbeResult Value(string path)
    {
        if (PdhOpenQueryW(0, 0, out var query) is var refusal and not 0)
        {
            return Failed(refusal);
        }

        var value = new byte[ValueBytes];
        var status = PdhAddEnglishCounterW(query, path, 0, out var counter);
        status = status != 0 ? status : PdhCollectQueryData(query);
        status = status != 0 ? status : PdhGetFormattedCounterValue(counter, FormatLarge, 0, value);
        _ = PdhCloseQuery(query);
        return status == 0 ? new(value) : Failed(status);
    }

    private static ProbeResult Failed(int status) =>
        ProbeResult.Failed(status, $"performance counter error 0x{status:X8}");

    [LibraryImport(Library)]
    private static partial int PdhOpenQueryW(nint source, nint userData, out nint query);

    [LibraryImport(Library, StringMarshalling = StringMarshalling.Utf16)]
    private static partial int PdhAddEnglishCounterW(nint query, string path, nint userData, out nint counter);

    [LibraryImport(Library)]
    private static partial int PdhCollectQueryData(nint query);

    [LibraryImport(Library)]
    private static partial int PdhGetFormattedCounterValue(nint counter, uint format, nint type, [Out] byte[] value);

    [LibraryImport(Library)]
    private static partial int PdhCloseQuery(nint query);
}
