namespace NumaIo.Store;

/// <summary>Files are entered here before they are created, so that a campaign that was killed can still clean up.</summary>
public sealed record ScratchLedger(IReadOnlyList<ScratchEntry> Files)
{
    /// <summary>Adds the places to which files went with a results folder that was moved. Only the token proves such a file to be NumaIo's.</summary>
    internal ScratchLedger FollowedInto(string root)
    {
        var moved =
            from entry in Files
            let parts = entry.Path.Split('/', '\\')
            from count in Enumerable.Range(1, parts.Length - 1)
            let there = entry with
            {
                Path = Path.Join([root, .. parts[^count..]]),
            }
            where File.Exists(there.Path) || File.Exists(there.PartPath())
            select there;
        return new([.. Files.Union(moved)]);
    }
}

/// <param name="Token">Also in the file itself, as proof that the file at this path is still the one that NumaIo made.</param>
public sealed record ScratchEntry(string Path, Guid Token)
{
    /// <summary>Where the file is until it is filled.</summary>
    public string PartPath() =>
        System.IO.Path.Combine(System.IO.Path.GetDirectoryName(Path)!, $"numaio-{Token:N}.part");
}
