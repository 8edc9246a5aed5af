using System.Runtime.InteropServices;
using NumaIo.Model.Machines;
using NumaIo.Platform.Probing;
using NumaIo.Platform.Windows;
using NumaIo.Platform.Windows.Native;

namespace NumaIo.Platform.Facts;

internal static partial class WindowsSettings
{
    private const string FeatureOverrides = @"SYSTEM\CurrentControlSet\Policies\Microsoft\FeatureManagement\Overrides";
    private const string NativeNvmeFeature = "1176759950";
    private const int ValueNotFound = 2;
    private const int SystemIsolatedUserModeInformation = 165;
    private const int SecureKernelRunning = 1;

    public static HostFacts Read(Inquiry inquiry)
    {
        // By id, since Windows translates the names.
        (string? Name, bool? Saves) plan = inquiry.Note(
            "power plan",
            inquiry.Ask("power", "active-scheme", ActiveScheme, buffer => buffer.Guid(0).ToString())
        ) switch
        {
            "8c5e7fda-e8bf-4a96-9a85-a6e23a8c635c" => ("High performance", false),
            "e9a42b02-d5df-448d-aa00-03f14749eb61" => ("Ultimate Performance", false),
            "381b4222-f694-41f0-9685-ff5bb260df2e" => ("Balanced", true),
            "a1841308-3541-4fab-bc81-f71556f20b4a" => ("Power saver", true),
            var custom => (custom, null),
        };
        var native = inquiry.Registry<bool?>(FeatureOverrides, NativeNvmeFeature, buffer => buffer.U32(0) != 0);
        return new()
        {
            PowerPlan = plan.Name,
            SavesPower = plan.Saves,
            Vbs = inquiry.Note(
                "virtualisation-based security",
                inquiry.Ask<bool?>("isolation", "user-mode", Isolation, buffer =>
                    (buffer.U8(0) & SecureKernelRunning) != 0
                )
            ),
            NativeNvmeRequested =
                native.ErrorCode == ValueNotFound ? false : inquiry.Note("native NVMe setting", native),
            Volumes = VolumeFilterReader.Read(inquiry),
        };
    }

    private static ProbeResult ActiveScheme()
    {
        if (PowerGetActiveScheme(0, out var scheme) is var error and not 0)
        {
            return Calls.Failed(error);
        }

        var id = Marshal.PtrToStructure<Guid>(scheme);

        // On Windows this is LocalFree, which the call asks for.
        Marshal.FreeHGlobal(scheme);
        return new(id.ToByteArray());
    }

    private static ProbeResult Isolation()
    {
        var buffer = new byte[16];
        var status = NtQuerySystemInformation(SystemIsolatedUserModeInformation, buffer, buffer.Length, out _);
        return status >= 0 ? new(buffer) : ProbeResult.Failed(status, $"NTSTATUS 0x{status:X8}");
    }

    [LibraryImport("powrprof.dll")]
    private static partial int PowerGetActiveScheme(nint rootKey, out nint scheme);

    [LibraryImport("ntdll.dll")]
    private static partial int NtQuerySystemInformation(
        int informationClass,
        [Out] byte[] buffer,
        int length,
        out int returned
    );
}
