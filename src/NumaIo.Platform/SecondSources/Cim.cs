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
            data => Decode(Encoding.UTF8.GetString(data))
        );
}
