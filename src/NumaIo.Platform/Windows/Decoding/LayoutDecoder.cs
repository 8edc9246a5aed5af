using NumaIo.Model.Machines;
using NumaIo.Model.Text;
using NumaIo.Platform.Probing;

namespace NumaIo.Platform.Windows.Decoding;

/// <summary>Reads a DRIVE_LAYOUT_INFORMATION_EX as the reasons why the disk is in use.</summary>
internal static class LayoutDecoder
{
    private const uint Mbr = 0;
    private const uint Gpt = 1;
    private const uint Raw = 2;

    private static readonly string Spaces = DriveUse.Reason(DriveUse.Pooled, "Storage Spaces");
    private static readonly string Dynamic = DriveUse.Reason(DriveUse.Pooled, "dynamic disk");
    private static readonly string Efi = DriveUse.Reason(DriveUse.System, "EFI system partition");

    private static readonly Dictionary<Guid, string> GptTypes = new()
    {
        [new("c12a7328-f81f-11d2-ba4b-00a0c93ec93b")] = Efi,
        [new("e75caf8f-f680-4cee-afa3-b001e56efc2d")] = Spaces,
        [new("e7addcb4-dc34-4539-9a76-ebbd07be6f7e")] = Spaces,
        [new("5808c8aa-7e8f-42e0-85d2-e1e90434cfb3")] = Dynamic,
        [new("af9b60a0-1431-4f62-bc68-3311714a69ad")] = Dynamic,
        [new("db97dba9-0840-4bae-97f0-ffb9a327c7e1")] = DriveUse.Reason(DriveUse.Clustered, "cluster partition"),
    };

    private static readonly Dictionary<byte, string> MbrTypes = new() { [0xEF] = Efi, [0xE7] = Spaces, [0xD7] = Spaces, [0x42] = Dynamic };

    public static string[] Reasons(RawBuffer layout)
    {
        var style = layout.U32(0);
        var slots = layout.U32(4);
        if (style > Raw)
        {
            throw new InvalidDataException($"{style} is no partition style");
        }

        // Windows also describes a disk that was never initialised as MBR, with no slots and no signature.
        if (slots == 0 && (style == Raw || (style == Mbr && layout.U32(8) == 0)))
        {
            return [];
        }

        var partitions = layout.Entries(48, slots, 144).Where(entry => entry.I64(16) != 0).ToList();
        var table = style == Gpt ? "GPT" : "MBR";
        return
        [
            DriveUse.Reason(DriveUse.Partitioned, partitions.Count == 0 ? $"empty {table} table" : $"{table}, {Display.Count(partitions.Count, "partition")}"),
            .. partitions.Select(entry => style == Gpt ? GptTypes.GetValueOrDefault(entry.Guid(32)) : MbrTypes.GetValueOrDefault(entry.U8(32))).OfType<string>().Distinct(),
        ];
    }
}
