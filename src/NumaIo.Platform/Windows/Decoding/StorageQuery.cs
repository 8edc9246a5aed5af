using NumaIo.Platform.Disks;

namespace NumaIo.Platform.Windows.Decoding;

internal enum StorageProperty
{
    Device = 0,
    Adapter = 1,
    DeviceWriteCache = 4,
    DeviceTrim = 8,
    AdapterProtocolSpecific = 49,
    DeviceProtocolSpecific = 50,
    AdapterSerialNumber = 57,
    DeviceNuma = 59,
}

/// <summary>Writes the input of IOCTL_STORAGE_QUERY_PROPERTY.</summary>
internal static class StorageQuery
{
    public const int IdentifyBytes = 4096;
    public const int ProtocolDataBytes = 40;

    private const int StandardQuery = 0;
    private const int ProtocolNvme = 3;
    private const int DataTypeIdentify = 1;
    private const int DataTypeLogPage = 2;
    private const int IdentifyCnsController = 1;

    public static byte[] For(StorageProperty property) => Words(12, (int)property, StandardQuery);

    public static byte[] IdentifyController(StorageProperty property = StorageProperty.AdapterProtocolSpecific) =>
        Words(
            8 + ProtocolDataBytes + IdentifyBytes,
            (int)property,
            StandardQuery,
            ProtocolNvme,
            DataTypeIdentify,
            IdentifyCnsController,
            0,
            ProtocolDataBytes,
            IdentifyBytes
        );

    public static byte[] HealthLog(StorageProperty property) =>
        Words(
            8 + ProtocolDataBytes + HealthLogDecoder.Bytes,
            (int)property,
            StandardQuery,
            ProtocolNvme,
            DataTypeLogPage,
            HealthLogDecoder.Page,
            0,
            ProtocolDataBytes,
            HealthLogDecoder.Bytes
        );

    private static byte[] Words(int length, params int[] words)
    {
        var bytes = new byte[length];
        Buffer.BlockCopy(words, 0, bytes, 0, words.Length * sizeof(int));
        return bytes;
    }
}
