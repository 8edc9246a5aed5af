namespace NumaIo.Platform.Windows.Native;

/// <summary>Each of these only asks, and is allowed on a handle opened with no access.</summary>
internal enum Ioctl : uint
{
    StorageGetDeviceNumber = 0x2D1080,
    StorageQueryProperty = 0x2D1400,
    DiskGetDriveGeometryEx = 0x700A0,
    DiskGetDriveLayoutEx = 0x70050,
    DiskGetDiskAttributes = 0x700F0,
    DiskGetClusterInfo = 0x70214,
    VolumeGetVolumeDiskExtents = 0x560000,
    ScsiGetAddress = 0x41018,
    QueryFileRegions = 0x90284,
}
