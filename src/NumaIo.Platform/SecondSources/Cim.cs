using System.Text;
using System.Text.Json;
using NumaIo.Model.Text;
using NumaIo.Platform.Probing;
using NumaIo.Platform.Processes;

namespace NumaIo.Platform.SecondSources;

/// <summary>What one CIM object says of the disk with this number.</summary>
public sealed record CimDisk(int Number)
{
    public string Path => $"#{Number}";

    public string? Serial { get; init; }

    public string? AdapterSerial { get; init; }

    public int? Node { get; init; }

    public int? Celsius { get; init; }

    public bool? Offline { get; init; }

    public bool? ReadOnly { get; init; }

    /// <summary>The filter drivers on the disk's own stack, with bars between them.</summary>
    public string? Filters { get; init; }
}

/// <summary>Asks Windows PowerShell about the disks. Each script prints a line of JSON for a disk, so one that is cut short still tells of some.</summary>
public static class Cim
{
    internal const string SerialsScript = """
        Get-CimInstance Win32_DiskDrive | ForEach-Object { ConvertTo-Json -Compress @{ number = $_.Index; serial = $_.SerialNumber } }
        Get-CimInstance MSFT_Disk -Namespace root/Microsoft/Windows/Storage | Where-Object { $null -ne $_.Number } |
            ForEach-Object { ConvertTo-Json -Compress @{ number = $_.Number; serial = $_.SerialNumber; adapterSerial = $_.AdapterSerialNumber } }
        """;

    // A key that Windows has no name for goes by its GUID and number.
    internal const string NodesScript = """
        $known = @{}
        function Read-Property([string] $Id, [string[]] $Name) {
            if (-not $known.ContainsKey($Id)) { $known[$Id] = @(Get-PnpDeviceProperty -InstanceId $Id -ErrorAction SilentlyContinue) }
            foreach ($property in $known[$Id]) { if ($property.KeyName -in $Name) { return $property.Data } }
        }
        foreach ($disk in Get-CimInstance Win32_DiskDrive) {
            $id = $disk.PNPDeviceID
            $node = $null
            while ($id -and $null -eq $node) {
                $id = Read-Property $id 'DEVPKEY_Device_Parent'
                if ($id) { $node = Read-Property $id 'DEVPKEY_Device_Numa_Node', '{540B947E-8B40-45BC-A8A2-6A0B894CBDA2} 3' }
            }
            if ($null -ne $node -and $node -ge 0 -and $node -lt 65535) { ConvertTo-Json -Compress @{ number = $disk.Index; node = [int] $node } }
        }
        """;

    internal const string TemperaturesScript = """
        foreach ($disk in Get-PhysicalDisk) {
            $counter = $disk | Get-StorageReliabilityCounter
            if ($counter.Temperature -gt 0) { ConvertTo-Json -Compress @{ number = [int] $disk.DeviceId; celsius = [int] $counter.Temperature } }
        }
        """;

    internal const string StatesScript = """
        Get-CimInstance MSFT_Disk -Namespace root/Microsoft/Windows/Storage | Where-Object { $null -ne $_.Number } |
            ForEach-Object { ConvertTo-Json -Compress @{ number = $_.Number; offline = $_.IsOffline; readOnly = $_.IsReadOnly } }
        """;

    // The stack ends with the bus driver, and also holds the disk's own service.
    internal const string FiltersScript = """
        foreach ($disk in Get-CimInstance Win32_DiskDrive) {
            $data = @{}
            Get-PnpDeviceProperty -InstanceId $disk.PNPDeviceID -KeyName DEVPKEY_Device_Stack, DEVPKEY_Device_Service -ErrorAction SilentlyContinue |
                ForEach-Object { $data[$_.KeyName] = $_.Data }
            if (-not $data.DEVPKEY_Device_Stack -or -not $data.DEVPKEY_Device_Service) { continue }
            $names = $data.DEVPKEY_Device_Stack | Select-Object -SkipLast 1 | ForEach-Object { $_ -replace '^.*\\' }
            ConvertTo-Json -Compress @{ number = $disk.Index; filters = @($names | Where-Object { $_ -ne $data.DEVPKEY_Device_Service }) -join '|' }
        }
        """;

    private const string MemoryScript = "(Get-CimInstance Win32_ComputerSystem).TotalPhysicalMemory";

    public static Reading<CimDisk[]> States(IProbes probes) => Ask(probes, "states", StatesScript);

    public static Reading<CimDisk[]> Filters(IProbes probes) => Ask(probes, "filters", FiltersScript);

    public static Reading<long?> MemoryBytes(IProbes probes) =>
        Ask<long?>(probes, "memory", MemoryScript, output => long.TryParse(output, out var bytes) ? bytes : null);

    public static Reading<CimDisk[]> Serials(IProbes probes) => Ask(probes, "serials", SerialsScript);

    public static Reading<CimDisk[]> Nodes(IProbes probes) => Ask(probes, "nodes", NodesScript);

    public static Reading<CimDisk[]> Temperatures(IProbes probes) => Ask(probes, "temperatures", TemperaturesScript);

    internal static CimDisk[] Decode(string output) =>
        [
            .. output
                .Split('\n', StringSplitOptions.TrimEntries)
                .Where(line => line is ['{', .., '}'])
                .Select(line => JsonSerializer.Deserialize<CimDisk>(line, JsonFormat.Options)!),
        ];

    private static Reading<CimDisk[]> Ask(IProbes probes, string question, string script) =>
        Ask<CimDisk[]>(probes, question, script, Decode);

    private static Reading<T> Ask<T>(IProbes probes, string question, string script, Func<string, T?> decode) =>
        probes.Decode(
            $"self-test|cim {question}",
            () =>
                ProbeResult.Of(
                    Tool.Output(
                        SystemTool.InWindows(@"WindowsPowerShell\v1.0\powershell.exe"),
                        "-NoProfile",
                        "-NonInteractive",
                        "-Command",
                        script
                    )
                ),
            data => decode(Encoding.UTF8.GetString(data))
        );
}
