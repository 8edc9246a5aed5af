using System.Collections.Concurrent;
using System.Globalization;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Microsoft.Win32.SafeHandles;

namespace NumaIo.WineHook;

/// <summary>
/// Wine's GetProcessIoCounters gives zeros. This one takes its place, and gives a DiskSpd's bytes from Linux, over its block size.
/// Wine's process ids are not Linux's, so the process is found on drive Z by its -ys argument, which no other has.
/// </summary>
internal static unsafe class WineIoCounters
{
    private const uint QueryAndRead = 0x410;

    // Kept open, since finding a process costs far more than the one call that Windows makes, and would count as NumaIo's.
    private static readonly ConcurrentDictionary<int, SafeFileHandle> Files = new();
    private static readonly ConcurrentDictionary<int, long> BlockSizes = new();

    public static void Install() =>
        Kernel32.Replace("GetProcessIoCounters", (delegate* unmanaged<nint, long*, int>)&GetProcessIoCounters);

    [UnmanagedCallersOnly]
    private static int GetProcessIoCounters(nint process, long* counters)
    {
        // Wine reuses ids, but the file of a process that has ended can no longer be read.
        var id = GetProcessId(process);
        if (
            (Read(Files.GetValueOrDefault(id)) ?? Read(Open(id))) is not ["rchar:", var read, "wchar:", var written, ..]
        )
        {
            return 0;
        }

        counters[0] = long.Parse(read, CultureInfo.InvariantCulture) / BlockSizes[id];
        counters[1] = long.Parse(written, CultureInfo.InvariantCulture) / BlockSizes[id];
        return 1;
    }

    private static SafeFileHandle? Open(int processId)
    {
        var commandLine = CommandLine(processId);
        var argument = Regex.Match(commandLine, @"-ys[\w-]+");
        var block = Regex.Match(commandLine, @" -b(\d+)([kM]?)");
        if (!argument.Success || !block.Success)
        {
            return null;
        }

        BlockSizes[processId] =
            long.Parse(block.Groups[1].Value, CultureInfo.InvariantCulture)
            * block.Groups[2].Value switch
            {
                "M" => 1 << 20,
                "k" => 1 << 10,
                _ => 1,
            };
        try
        {
            return LinuxFolder(argument.Value) is { } folder
                ? Files[processId] = File.OpenHandle(Path.Combine(folder, "io"), share: FileShare.ReadWrite)
                : null;
        }
        catch (Exception failure) when (failure is IOException or UnauthorizedAccessException)
        {
            return null;
        }
    }

    private static string[]? Read(SafeFileHandle? file)
    {
        Span<byte> bytes = stackalloc byte[64];
        try
        {
            return file is not null && RandomAccess.Read(file, bytes, 0) is > 0 and var length
                ? System.Text.Encoding.ASCII.GetString(bytes[..length]).Split(' ', '\n')
                : null;
        }
        catch (Exception failure) when (failure is IOException or UnauthorizedAccessException)
        {
            return null;
        }
    }

    private static string? LinuxFolder(string argument) =>
        Directory
            .EnumerateDirectories(@"Z:\proc")
            .FirstOrDefault(folder =>
                char.IsAsciiDigit(folder[^1]) && Text(folder, "cmdline").Split('\0').Contains(argument)
            );

    // PROCESS_BASIC_INFORMATION leads to the PEB, that to the process's parameters, and they hold a UNICODE_STRING.
    private static string CommandLine(int processId)
    {
        var process = OpenProcess(QueryAndRead, 0, processId);
        byte[] Read(long address, int length)
        {
            var bytes = new byte[length];
            _ = ReadProcessMemory(process, address, bytes, length, 0);
            return bytes;
        }

        var basic = new long[6];
        _ = NtQueryInformationProcess(process, 0, basic, basic.Length * sizeof(long), 0);
        var parameters = BitConverter.ToInt64(Read(basic[1] + 0x20, 8));
        var line = Read(parameters + 0x70, 16);
        var text = Read(BitConverter.ToInt64(line, 8), BitConverter.ToUInt16(line));
        _ = CloseHandle(process);
        return System.Text.Encoding.Unicode.GetString(text);
    }

    private static string Text(string folder, string name)
    {
        try
        {
            using var reader = new StreamReader(
                new FileStream(
                    Path.Combine(folder, name),
                    FileMode.Open,
                    FileAccess.Read,
                    FileShare.ReadWrite,
                    bufferSize: 0
                )
            );
            return reader.ReadToEnd();
        }
        catch (Exception failure) when (failure is IOException or UnauthorizedAccessException)
        {
            return "";
        }
    }

    [DllImport("kernel32")]
    private static extern int GetProcessId(nint process);

    [DllImport("kernel32")]
    private static extern nint OpenProcess(uint access, int inherit, int processId);

    [DllImport("kernel32")]
    private static extern int ReadProcessMemory(nint process, long address, [Out] byte[] bytes, nint length, nint read);

    [DllImport("kernel32")]
    private static extern int CloseHandle(nint handle);

    [DllImport("ntdll")]
    private static extern int NtQueryInformationProcess(
        nint process,
        int kind,
        [Out] long[] answer,
        int length,
        nint written
    );
}
