using System.Runtime.InteropServices;
using NumaIo.Platform.Probing;

namespace NumaIo.Platform.Windows.Native;

/// <summary>Questions to the file system's filter manager, which answers only administrators.</summary>
internal static partial class FilterCalls
{
    /// <summary>Room for the longest names that Windows allows an instance, its volume and its filter.</summary>
    public const int RecordBytes = 4096;

    private const string Library = "fltlib.dll";
    private const int InstanceFullInformation = 2;
    private const int Win32Facility = unchecked((int)0x80070000);

    /// <summary>One INSTANCE_FULL_INFORMATION for each minifilter on the volume, each in <see cref="RecordBytes"/>.</summary>
    public static ProbeResult Instances(string volume)
    {
        List<byte> records = [];
        var record = new byte[RecordBytes];
        var result = FilterVolumeInstanceFindFirst(
            volume,
            InstanceFullInformation,
            record,
            record.Length,
            out _,
            out var search
        );
        if (result == 0)
        {
            do
            {
                records.AddRange(record);
                result = FilterVolumeInstanceFindNext(search, InstanceFullInformation, record, record.Length, out _);
            } while (result == 0);

            _ = FilterVolumeInstanceFindClose(search);
        }

        var error = (result & ~0xFFFF) == Win32Facility ? result & 0xFFFF : result;
        return error == Win32Error.NoMoreItems ? new([.. records]) : Calls.Failed(error);
    }

    [LibraryImport(Library, StringMarshalling = StringMarshalling.Utf16)]
    private static partial int FilterVolumeInstanceFindFirst(
        string volume,
        int informationClass,
        [Out] byte[] buffer,
        int length,
        out int returned,
        out nint search
    );

    [LibraryImport(Library)]
    private static partial int FilterVolumeInstanceFindNext(
        nint search,
        int informationClass,
        [Out] byte[] buffer,
        int length,
        out int returned
    );

    [LibraryImport(Library)]
    private static partial int FilterVolumeInstanceFindClose(nint search);
}
