using System.Runtime.InteropServices;

namespace NumaIo.WineHook;

/// <summary>Wine refuses a job's affinity. This accepts and ignores it, so an application runs, but is not pinned.</summary>
internal static unsafe class WineJobs
{
    private const int GroupInformationEx = 14;

    public static void Install() =>
        Kernel32.Replace("SetInformationJobObject", (delegate* unmanaged<nint, int, nint, int, int>)&SetInformation);

    [UnmanagedCallersOnly]
    private static int SetInformation(nint job, int kind, nint value, int length) =>
        kind == GroupInformationEx || NtSetInformationJobObject(job, kind, value, length) == 0 ? 1 : 0;

    [DllImport("ntdll")]
    private static extern int NtSetInformationJobObject(nint job, int kind, nint value, int length);
}
