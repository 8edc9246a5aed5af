namespace NumaIo.Platform.Disks;

/// <summary>An open disk. Its identity is read through the handle, so it is that of the disk that a trim would reach.</summary>
public interface ITrimHandle : IDisposable
{
    const string Unsupported = "the drive or its driver does not support trim";

    string? Serial { get; }

    long? CapacityBytes { get; }

    /// <summary>Destroys the data in a range of whole sectors.</summary>
    /// <exception cref="IOException">The drive cannot trim, or failed to.</exception>
    void Trim(long offset, long length);
}
