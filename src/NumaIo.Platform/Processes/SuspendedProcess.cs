using System.ComponentModel;
using System.Diagnostics;
using System.IO.Pipes;
using System.Runtime.InteropServices;

namespace NumaIo.Platform.Processes;

/// <summary>A Windows process that has not run yet, which <see cref="Process.Start()"/> cannot make. Disposing ends it unless it was resumed.</summary>
internal sealed unsafe partial class SuspendedProcess : IDisposable
{
    private const uint Flags = 0x4 | 0x400 | 0x80000; // CREATE_SUSPENDED, CREATE_UNICODE_ENVIRONMENT, EXTENDED_STARTUPINFO_PRESENT
    private const uint NoWindow = 0x8000000;
    private const int UseStandardHandles = 0x100;
    private const nuint GroupAffinityAttribute = 0x30003;
    private const nuint PreferredNodeAttribute = 0x20004;

    private readonly AnonymousPipeServerStream _input = new(PipeDirection.Out, HandleInheritability.Inheritable);
    private readonly AnonymousPipeServerStream _output = new(PipeDirection.In, HandleInheritability.Inheritable);
    private readonly AnonymousPipeServerStream _error = new(PipeDirection.In, HandleInheritability.Inheritable);
    private readonly ProcessInformation _handles;
    private bool _resumed;

    /// <param name="affinity">The GROUP_AFFINITY of its first thread, which makes that group the process's own.</param>
    /// <param name="node">Where its memory should come from.</param>
    public SuspendedProcess(ProcessStartInfo start, byte[]? affinity, int? node)
    {
        try
        {
            _handles = Create(start, affinity, node);

            // Asking for the handle makes the object keep one, and with it the exit code.
            Process = Process.GetProcessById(_handles.ProcessId);
            _ = Process.SafeHandle;
        }
        catch
        {
            Dispose();
            throw;
        }
    }

    public Process Process { get; }

    public (Stream Input, Stream Output, Stream Error) Pipes => (_input, _output, _error);

    public void Resume() => _resumed = ResumeThread(_handles.Thread) >= 0 ? true : throw new Win32Exception();

    public void Dispose()
    {
        foreach (var pipe in new[] { _input, _output, _error })
        {
            pipe.DisposeLocalCopyOfClientHandle();
            if (!_resumed)
            {
                pipe.Dispose();
            }
        }

        if (_handles.Process != 0)
        {
            _ = _resumed || TerminateProcess(_handles.Process, 1) != 0;
            _ = CloseHandle(_handles.Thread);
            _ = CloseHandle(_handles.Process);
        }
    }

    /// <summary>Quotes only where it must, since some programs, cmd.exe among them, do not take quotes off their switches.</summary>
    internal static string CommandLine(ProcessStartInfo start) =>
        string.Join(
            ' ',
            start
                .ArgumentList.Select(word =>
                    word.Length == 0 || word.Any(letter => letter == '"' || char.IsWhiteSpace(letter))
                        ? SelfCommand.WindowsQuoted(word)
                        : word
                )
                .Prepend($"\"{start.FileName}\"")
        );

    internal static uint CreationFlags(ProcessStartInfo start) => start.CreateNoWindow ? Flags | NoWindow : Flags;

    private ProcessInformation Create(ProcessStartInfo start, byte[]? affinity, int? node)
    {
        nuint size = 0;
        _ = InitializeProcThreadAttributeList(null, 2, 0, ref size);
        var attributes = stackalloc nint[((int)size / sizeof(nint)) + 1];
        if (InitializeProcThreadAttributeList(attributes, 2, 0, ref size) == 0)
        {
            throw new Win32Exception();
        }

        var preferred = (ushort)(node ?? 0);
        var variables = start
            .Environment.OrderBy(variable => variable.Key, StringComparer.OrdinalIgnoreCase)
            .Select(variable => $"{variable.Key}={variable.Value}\0");
        fixed (byte* group = affinity)
        fixed (
            char* line = (CommandLine(start) + '\0').ToCharArray(),
                environment = string.Concat(variables) + '\0'
        )
        {
            // Both are hints. The job is what holds the process to its CPUs, and its refusal is an error.
            _ = affinity is null
                ? 0
                : UpdateProcThreadAttribute(attributes, 0, GroupAffinityAttribute, group, (nuint)affinity.Length, 0, 0);
            _ = node is null
                ? 0
                : UpdateProcThreadAttribute(attributes, 0, PreferredNodeAttribute, &preferred, sizeof(ushort), 0, 0);
            var startup = new StartupInfoEx
            {
                Size = sizeof(StartupInfoEx),
                Flags = UseStandardHandles,
                Input = _input.ClientSafePipeHandle.DangerousGetHandle(),
                Output = _output.ClientSafePipeHandle.DangerousGetHandle(),
                Error = _error.ClientSafePipeHandle.DangerousGetHandle(),
                Attributes = attributes,
            };
            var created = CreateProcessW(
                start.FileName,
                line,
                0,
                0,
                inheritHandles: 1,
                CreationFlags(start),
                environment,
                start.WorkingDirectory is "" ? null : start.WorkingDirectory,
                &startup,
                out var handles
            );
            var error = Marshal.GetLastPInvokeError();
            DeleteProcThreadAttributeList(attributes);
            return created != 0 ? handles : throw new Win32Exception(error);
        }
    }

    [LibraryImport("kernel32.dll", SetLastError = true, StringMarshalling = StringMarshalling.Utf16)]
    public static partial int CreateProcessW(
        string program,
        char* line,
        nint processSecurity,
        nint threadSecurity,
        int inheritHandles,
        uint flags,
        char* environment,
        string? folder,
        StartupInfoEx* startup,
        out ProcessInformation handles
    );

    [LibraryImport("kernel32.dll", SetLastError = true)]
    private static partial int InitializeProcThreadAttributeList(void* list, int count, int flags, ref nuint size);

    [LibraryImport("kernel32.dll")]
    private static partial int UpdateProcThreadAttribute(
        void* list,
        uint flags,
        nuint attribute,
        void* value,
        nuint size,
        nint previous,
        nint returned
    );

    [LibraryImport("kernel32.dll")]
    private static partial void DeleteProcThreadAttributeList(void* list);

    [LibraryImport("kernel32.dll", SetLastError = true)]
    private static partial int ResumeThread(nint thread);

    [LibraryImport("kernel32.dll")]
    private static partial int TerminateProcess(nint process, uint exitCode);

    [LibraryImport("kernel32.dll")]
    public static partial int CloseHandle(nint handle);

    public readonly record struct ProcessInformation(nint Process, nint Thread, int ProcessId, int ThreadId);

    /// <summary>STARTUPINFOEXW of 64-bit Windows.</summary>
    [StructLayout(LayoutKind.Explicit, Size = 112)]
    public struct StartupInfoEx
    {
        [FieldOffset(0)]
        public int Size;

        [FieldOffset(60)]
        public int Flags;

        [FieldOffset(80)]
        public nint Input;

        [FieldOffset(88)]
        public nint Output;

        [FieldOffset(96)]
        public nint Error;

        [FieldOffset(104)]
        public void* Attributes;
    }
}
