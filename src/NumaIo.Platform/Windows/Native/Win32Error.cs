namespace NumaIo.Platform.Windows.Native;

internal static class Win32Error
{
    public const int InvalidFunction = 1;
    public const int FileNotFound = 2;
    public const int PathNotFound = 3;
    public const int AccessDenied = 5;
    public const int NoMoreFiles = 18;
    public const int NotReady = 21;
    public const int BadLength = 24;
    public const int GenFailure = 31;
    public const int NotSupported = 50;
    public const int DeviceDoesNotExist = 55;
    public const int DiskFull = 112;
    public const int InsufficientBuffer = 122;
    public const int AlreadyExists = 183;
    public const int MoreData = 234;
    public const int NoMoreItems = 259;
    public const int NoSuchDevice = 433;
    public const int NoMediaInDrive = 1112;
    public const int DeviceNotConnected = 1167;
    public const int NoSystemResources = 1450;
    public const int WmiInstanceNotFound = 4201;
}
