using System.ComponentModel;
using System.Diagnostics;
using System.Runtime.InteropServices;
using System.Runtime.Versioning;
using Microsoft.Win32.SafeHandles;
using NumaIo.Model.Machines;
using NumaIo.Platform.Binding;

namespace NumaIo.Platform.Processes;

/// <summary>
/// At the first launch NumaIo joins a kill-on-close job, so every later child is born inside it; a process started before then stays free.
/// Each child also gets a nested job, by which its family alone can be ended. Only the outer job allows breakaway, which a detached NumaIo needs.
/// </summary>
internal sealed partial class WindowsJob(
    Process leader,
    SafeFileHandle job,
    bool nested,
    (Stream, Stream, Stream) pipes
) : IProcessFamily
{
    private const int ExtendedLimitInformation = 9;
    private const int GroupInformationEx = 14;
    private const int ExtendedLimitBytes = 144;
    private const int LimitFlagsOffset = 16;
    private const int BreakawayOk = 0x800;
    private const int KillOnJobClose = 0x2000;

    private static readonly Lazy<SafeFileHandle> Lifetime = new(JoinJob);

    public Process Leader => leader;

    public (Stream Input, Stream Output, Stream Error) Pipes => pipes;

    public static IProcessFamily Start(ProcessStartInfo start)
    {
        _ = Lifetime.Value;
        var job = CreateJob();
        var process = Process.Start(start)!;
        var nested = AssignProcessToJobObject(job, process.SafeHandle);
        return new WindowsJob(
            process,
            job,
            nested,
            (process.StandardInput.BaseStream, process.StandardOutput.BaseStream, process.StandardError.BaseStream)
        );
    }

    /// <summary>The node is only a wish: where Windows refuses it, the process starts without.</summary>
    [SupportedOSPlatform("windows")]
    public static IProcessFamily StartPreferring(ProcessStartInfo start, int? node)
    {
        try
        {
            return node is null ? Start(start) : StartPinned(start, [], node);
        }
        catch (Win32Exception) when (node is not null)
        {
            return Start(start);
        }
    }

    /// <summary>The process is in its job, and on its CPUs, before it runs. The job's affinity may span processor groups, and binds every descendant.</summary>
    [SupportedOSPlatform("windows")]
    public static IProcessFamily StartPinned(ProcessStartInfo start, IReadOnlyList<CpuId> cpus, int? node)
    {
        _ = Lifetime.Value;
        var groups = WindowsAffinity.Encode(cpus);
        using var suspended = new SuspendedProcess(start, groups is [var largest, ..] ? largest : null, node);
        var job = CreateJob();
        try
        {
            if (!AssignProcessToJobObject(job, suspended.Process.SafeHandle))
            {
                throw new Win32Exception($"It cannot be put in a job object (error {Marshal.GetLastPInvokeError()}).");
            }

            byte[] affinity = [.. groups.SelectMany(group => group)];
            if (groups.Count > 0 && !SetInformationJobObject(job, GroupInformationEx, affinity, affinity.Length))
            {
                throw new Win32Exception(
                    $"Windows refused to hold it on CPUs {CpuId.Describe(cpus)} (error {Marshal.GetLastPInvokeError()})."
                );
            }

            suspended.Resume();
            return new WindowsJob(suspended.Process, job, nested: true, suspended.Pipes);
        }
        catch
        {
            job.Dispose();
            throw;
        }
    }

    /// <summary>Lets a process that could not break away outlive this one.</summary>
    public static void SpareChildren()
    {
        if (Lifetime.IsValueCreated && !SetLimits(Lifetime.Value, BreakawayOk))
        {
            throw new Win32Exception();
        }
    }

    public void Kill()
    {
        if (nested && TerminateJobObject(job, 1))
        {
            return;
        }

        try
        {
            leader.Kill(entireProcessTree: true);
        }
        catch (Exception error) when (error is Win32Exception or AggregateException)
        {
            // It is already ending.
        }
    }

    public void Dispose()
    {
        job.Dispose();
        leader.Dispose();
    }

    private static SafeFileHandle JoinJob()
    {
        var job = CreateJob(KillOnJobClose | BreakawayOk);
        using var self = Process.GetCurrentProcess();
        if (!AssignProcessToJobObject(job, self.SafeHandle))
        {
            throw new Win32Exception(
                $"NumaIo cannot join a job object (error {Marshal.GetLastPInvokeError()}), so its children could outlive it."
            );
        }

        // Closing this handle would end NumaIo itself. The system closes it at exit.
        var held = false;
        job.DangerousAddRef(ref held);
        return job;
    }

    private static SafeFileHandle CreateJob(int flags = KillOnJobClose)
    {
        var job = CreateJobObjectW(0, 0);
        return !job.IsInvalid && SetLimits(job, flags) ? job : throw new Win32Exception();
    }

    private static bool SetLimits(SafeFileHandle job, int flags)
    {
        var limits = new byte[ExtendedLimitBytes];
        BitConverter.TryWriteBytes(limits.AsSpan(LimitFlagsOffset), flags);
        return SetInformationJobObject(job, ExtendedLimitInformation, limits, limits.Length);
    }

    [LibraryImport("kernel32.dll", SetLastError = true)]
    private static partial SafeFileHandle CreateJobObjectW(nint attributes, nint name);

    [LibraryImport("kernel32.dll", SetLastError = true)]
    [return: MarshalAs(UnmanagedType.Bool)]
    private static partial bool SetInformationJobObject(
        SafeFileHandle job,
        int informationClass,
        [In] byte[] information,
        int length
    );

    [LibraryImport("kernel32.dll", SetLastError = true)]
    [return: MarshalAs(UnmanagedType.Bool)]
    private static partial bool AssignProcessToJobObject(SafeFileHandle job, SafeProcessHandle process);

    [LibraryImport("kernel32.dll")]
    [return: MarshalAs(UnmanagedType.Bool)]
    private static partial bool TerminateJobObject(SafeFileHandle job, uint exitCode);
}
