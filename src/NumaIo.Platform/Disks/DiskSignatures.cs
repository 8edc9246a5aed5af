using System.Buffers.Binary;
using NumaIo.Model.Machines;

namespace NumaIo.Platform.Disks;

/// <summary>
/// Recognises partition tables, file systems and volume managers from the two ends of a disk.
/// Every test fixes at least 32 bits, so a disk full of random data matches less than once in ten million.
/// </summary>
public static class DiskSignatures
{
    /// <summary>VMFS keeps its mark at 2 MiB.</summary>
    public const int HeadBytes = (2 << 20) + 4096;

    public const int TailBytes = 1 << 20;

    private const int Sector = 512;

    /// <param name="head">The start of the disk; shorter than <see cref="HeadBytes"/> when the disk is.</param>
    /// <param name="tail">The bytes up to the very end of the disk.</param>
    public static IReadOnlyList<string> Reasons(ReadOnlySpan<byte> head, ReadOnlySpan<byte> tail)
    {
        List<string> names = [];
        foreach (var (name, magic, offsets) in KnownMagics.AtOffsets)
        {
            foreach (var offset in offsets)
            {
                AddIf(names, Has(head, offset, magic), name);
            }
        }

        foreach (var (name, magic, offsets) in KnownMagics.FromEnd)
        {
            foreach (var offset in offsets)
            {
                AddIf(names, offset <= tail.Length && Has(tail, tail.Length - offset, magic), name);
            }
        }

        foreach (var (name, magic) in KnownMagics.AtAnySector)
        {
            AddIf(names, StartsASector(head, magic) || StartsASector(tail, magic), name);
        }

        AddIf(names, HasZfsLabel(head), "ZFS");
        AddIf(names, IsExt(head), "ext2/3/4");
        AddIf(names, IsNilfs(head), "NILFS");
        AddIf(names, IsMinix(head), "Minix");
        AddIf(names, names.Count == 0 && HasBiosParameterBlock(head), "FAT");

        var reasons = names.ConvertAll(name => DriveUse.Reason(DriveUse.Signature, name));
        if (PartitionTable(head, tail, isBootSector: names.Exists(name => name is "FAT" or "exFAT" or "NTFS" or "BitLocker")) is { } table)
        {
            reasons.Insert(0, DriveUse.Reason(DriveUse.Partitioned, table));
        }

        return reasons;
    }

    private static string? PartitionTable(ReadOnlySpan<byte> head, ReadOnlySpan<byte> tail, bool isBootSector)
    {
        if (Has(head, Sector, "EFI PART"u8) || Has(head, 4096, "EFI PART"u8))
        {
            return "GPT";
        }

        return !isBootSector && IsMbr(head) ? "MBR" : StartsASector(tail, "EFI PART"u8) ? "backup GPT" : null;
    }

    // The two-byte boot mark is too short to stand alone: the table must also have sane boot flags or an empty slot.
    private static bool IsMbr(ReadOnlySpan<byte> head)
    {
        if (!Has(head, 510, [0x55, 0xAA]))
        {
            return false;
        }

        bool saneFlags = true, emptySlot = false;
        for (var entry = 446; entry < 510; entry += 16)
        {
            saneFlags &= head[entry] is 0 or 0x80;
            emptySlot |= !head.Slice(entry, 16).ContainsAnyExcept((byte)0);
        }

        return saneFlags || emptySlot;
    }

    // A FAT volume need not name itself: sector size, cluster size, number of tables and media byte.
    private static bool HasBiosParameterBlock(ReadOnlySpan<byte> head) =>
        head.Length >= Sector && head[0] is 0xEB or 0xE9 && BinaryPrimitives.ReadUInt16LittleEndian(head[11..]) is 512 or 1024 or 2048 or 4096
        && byte.IsPow2(head[13]) && head[16] is 1 or 2 && head[21] >= 0xF0;

    // Spare and cache disks have no uberblock, only the checksum trailer that ends the label's name list.
    private static bool HasZfsLabel(ReadOnlySpan<byte> head) => Has(head, (128 << 10) - 40, [0x11, 0x7A, 0x0C, 0xB1, 0x7A, 0xDA, 0x10, 0x02]);

    // The magic, and the logarithm of the block size.
    private static bool IsExt(ReadOnlySpan<byte> head) => Has(head, 1080, [0x53, 0xEF]) && BinaryPrimitives.ReadUInt32LittleEndian(head[1048..]) <= 16;

    // The magic, and the revision.
    private static bool IsNilfs(ReadOnlySpan<byte> head) => Has(head, 1030, "44"u8) && BinaryPrimitives.ReadUInt32LittleEndian(head[1024..]) <= 16;

    // The magic of version 1, 2 or 3, and a zone size of one block.
    private static bool IsMinix(ReadOnlySpan<byte> head) => head.Length >= 2048
        && ((BinaryPrimitives.ReadUInt16LittleEndian(head[1040..]) is 0x137F or 0x138F or 0x2468 or 0x2478 && Has(head, 1034, [0, 0]) && head[1043] == 0)
            || (Has(head, 1048, "ZM"u8) && Has(head, 1036, [0, 0])));

    private static bool Has(ReadOnlySpan<byte> data, int offset, ReadOnlySpan<byte> magic) => offset < data.Length && data[offset..].StartsWith(magic);

    private static bool StartsASector(ReadOnlySpan<byte> data, ReadOnlySpan<byte> magic)
    {
        for (var offset = 0; offset < data.Length; offset += Sector)
        {
            if (Has(data, offset, magic))
            {
                return true;
            }
        }

        return false;
    }

    private static void AddIf(List<string> names, bool found, string name)
    {
        if (found && !names.Contains(name))
        {
            names.Add(name);
        }
    }
}
