using System.Collections.Concurrent;
using System.Globalization;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace NumaIo.WineHook;

/// <summary>
/// Wine's GetProcessIoCounters gives zeros. This one takes its place, and gives a DiskSpd's figures from Linux, in bytes.
/// Wine's process ids are not Linux's, so the process is found on drive Z by its -ys argument, which no other has.
/// </summary>
internal static unsafe class WineIoCounters
{
    private const uint QueryAndRead = 0x410;

    private static readonly ConcurrentDictionary<string, string?> Folders = new();

    public static void Install() =>
        Kernel32.Replace("GetProcessIoCounters", (delegate* unmanaged<nint, long*, int>)&GetProcessIoCounters);

    [UnmanagedCallersOnly]
    private static int GetProcessIoCounters(nint process, long* counters)
    {
        var argument = Regex.Match(CommandLine(GetProcessId(process)), @"-ys[\w-]+");
        if (!argument.Success || Folders.GetOrAdd(argument.Value, LinuxFolder) is not { } folder)
        {
            return 0;
        }

        var totals = Regex.Match(Text(folder, "io"), @"rchar: (\d+)\nwchar: (\d+)");
        if (!totals.Success)
        {
            return 0;
        }

        counters[0] = long.Parse(totals.Groups[1].Value, CultureInfo.InvariantCulture);
        counters[1] = long.Parse(totals.Groups[2].Value, CultureInfo.InvariantCulture);
        return 1;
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
