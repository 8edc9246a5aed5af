using NumaIo.Model;
using NumaIo.Model.Numa;

namespace NumaIo.Runner.Bios;

/// <summary>Keeps a mistyped BMC address from changing a neighbour of the same make.</summary>
public static class OwnServer
{
    // What firmware holds when nobody has entered a serial, in capitals and digits alone.
    private static readonly string[] Placeholders =
    [
        "NONE", "NULL", "UNKNOWN", "INVALID", "EMPTY", "DEFAULT", "DEFAULTSTRING", "NOTSPECIFIED", "NOTAVAILABLE", "NOTAPPLICABLE", "NOTPRESENT", "NOTSET",
        "TOBEFILLEDBYOEM", "SERIALNUMBER", "SYSTEMSERIALNUMBER", "CHASSISSERIALNUMBER",
    ];

    /// <param name="serial">This machine's.</param>
    public static void ThrowIfOther(BiosState bios, string? serial)
    {
        // A Dell's SerialNumber is its board's, and any other SKU is a product number, so those can agree but never disagree.
        var theirs = bios.Vendor == BiosVendor.Dell ? bios.Sku : bios.SerialNumber;
        if (Known(serial) is { } own && Known(theirs) is not null && own != Known(bios.SerialNumber) && own != Known(bios.Sku))
        {
            throw new NumaIoException("bmc-mismatch", $"This machine's serial number is {serial}, but the BMC manages the server {theirs}. Give this server's own BMC.");
        }
    }

    private static string? Known(string? serial)
    {
        var text = string.Concat((serial ?? "").Where(char.IsAsciiLetterOrDigit)).ToUpperInvariant();
        return text.Length < 4 || text.Distinct().Count() == 1 || "01234567890123456789".Contains(text, StringComparison.Ordinal) || Placeholders.Contains(text) ? null : text;
    }
}
