using System.Runtime.InteropServices;
using System.Text;
using Microsoft.Win32.SafeHandles;
using NumaIo.Platform.Windows.Native;
using static System.Buffers.Binary.BinaryPrimitives;

namespace NumaIo.Platform.Windows;

/// <summary>NumaIo's own system logger. No call here can name another session. Each gives 0 or a Win32 error.</summary>
internal static partial class EtwSession
{
    public const string Name = "NumaIo-Trace";

    private const string Library = "advapi32.dll";
    private const int ControlStop = 1;
    private const int StackTracingInfo = 3;
    private const int AdjustPrivileges = 0x20;
    private const int PropertiesBytes = 120;
    private const int NameBytes = 2048;
    private const int BufferKib = 256;

    private static readonly Guid Id = new("6f1d3c52-8b0e-4c7a-9d41-2e5a7b90c3f8");

    public static int Start(string file, int cpus, int limitMib, out ulong session) =>
        StartTraceW(out session, Name, StartProperties(file, cpus, limitMib));

    public static int AskForStacks(ulong session)
    {
        var sample = SampleEvent();
        return TraceSetInformation(session, StackTracingInfo, sample, sample.Length);
    }

    public static int Stop() => ControlTraceW(0, Name, Properties(), ControlStop);

    public static bool EnableProfilePrivilege()
    {
        var opened = OpenProcessToken(Kernel32.CurrentProcess, AdjustPrivileges, out var token);
        using (token)
        {
            // The last call succeeds even for a privilege that the account lacks, and only sets an error.
            return opened
                && LookupPrivilegeValueW(null, "SeSystemProfilePrivilege", out var privilege)
                && AdjustTokenPrivileges(token, 0, Enabling(privilege), 0, 0, 0)
                && Marshal.GetLastPInvokeError() == 0;
        }
    }

    /// <summary>An EVENT_TRACE_PROPERTIES with room for the session's name and its file's path.</summary>
    internal static byte[] Properties()
    {
        const int TracedGuid = 0x2_0000;
        var block = new byte[PropertiesBytes + (2 * NameBytes)];
        Id.TryWriteBytes(block.AsSpan(24));
        Write(block, (0, block.Length), (44, TracedGuid), (112, PropertiesBytes + NameBytes), (116, PropertiesBytes));
        return block;
    }

    internal static byte[] StartProperties(string file, int cpus, int limitMib)
    {
        const int PerformanceCounter = 1;
        const int SystemLoggerToSequentialFile = 0x0200_0001;
        const int ProfileImagesThreadsAndProcesses = 0x0100_0007;
        var block = Properties();
        Write(block, (40, PerformanceCounter), (48, BufferKib), (52, 64 + (2 * cpus)), (56, 256 + (8 * cpus)));
        Write(block, (60, limitMib), (64, SystemLoggerToSequentialFile), (72, ProfileImagesThreadsAndProcesses));
        Encoding.Unicode.GetBytes(file, block.AsSpan(PropertiesBytes + NameBytes, NameBytes - sizeof(char)));
        return block;
    }

    /// <summary>The CLASSIC_EVENT_ID of a CPU sample.</summary>
    internal static byte[] SampleEvent() =>
        [.. new Guid("ce1dbfb4-137e-4da6-87b0-3f59aa102cbc").ToByteArray(), 0x2E, .. new byte[7]];

    /// <summary>A TOKEN_PRIVILEGES that enables one.</summary>
    internal static byte[] Enabling(long privilege)
    {
        const int Enabled = 2;
        var block = new byte[16];
        WriteInt64LittleEndian(block.AsSpan(4), privilege);
        Write(block, (0, 1), (12, Enabled));
        return block;
    }

    private static void Write(byte[] block, params (int Offset, int Value)[] fields) =>
        Array.ForEach(fields, field => WriteInt32LittleEndian(block.AsSpan(field.Offset), field.Value));

    [LibraryImport(Library, StringMarshalling = StringMarshalling.Utf16)]
    private static partial int StartTraceW(out ulong session, string name, [In, Out] byte[] properties);

    [LibraryImport(Library, StringMarshalling = StringMarshalling.Utf16)]
    private static partial int ControlTraceW(ulong session, string name, [In, Out] byte[] properties, int control);

    [LibraryImport(Library)]
    private static partial int TraceSetInformation(
        ulong session,
        int informationClass,
        [In] byte[] information,
        int length
    );

    [LibraryImport(Library)]
    [return: MarshalAs(UnmanagedType.Bool)]
    private static partial bool OpenProcessToken(nint process, int access, out SafeFileHandle token);

    [LibraryImport(Library, StringMarshalling = StringMarshalling.Utf16)]
    [return: MarshalAs(UnmanagedType.Bool)]
    private static partial bool LookupPrivilegeValueW(string? system, string name, out long privilege);

    [LibraryImport(Library, SetLastError = true)]
    [return: MarshalAs(UnmanagedType.Bool)]
    private static partial bool AdjustTokenPrivileges(
        SafeFileHandle token,
        int disableAll,
        [In] byte[] privileges,
        int length,
        nint previous,
        nint returned
    );
}
