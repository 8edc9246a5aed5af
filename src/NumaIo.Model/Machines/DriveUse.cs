namespace NumaIo.Model.Machines;

/// <summary>The words that start an <see cref="Drive.InUse"/> reason. Detail may follow a colon: <c>mounted: D:\</c>.</summary>
public static class DriveUse
{
    public const string Boot = "boot";
    public const string System = "system";
    public const string Paging = "paging";
    public const string Partitioned = "partitioned";
    public const string Mounted = "mounted";
    public const string Pooled = "pooled";
    public const string Clustered = "clustered";

    /// <summary>A file-system, swap, RAID, LVM or encryption signature.</summary>
    public const string Signature = "signature";

    /// <summary>Another driver or process holds the disk.</summary>
    public const string Held = "held";

    /// <summary>A check could not be made, which counts as in use.</summary>
    public const string Unreadable = "unreadable";

    public static string Reason(string kind, string detail) => $"{kind}: {detail}";

    public static string KindOf(string reason) => reason.Split(':')[0].Trim();
}
