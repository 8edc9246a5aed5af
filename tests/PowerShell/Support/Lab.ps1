# Dot-sourced by the tests: the real executable, the stand-in engine and a folder to work in. Every figure is synthetic.

$Root = Split-Path -Parent (Split-Path -Parent (Split-Path -Parent $PSScriptRoot))
$Manifest = [IO.Path]::Combine($Root, 'src', 'NumaIo.PowerShell', 'NumaIo.psd1')
$OnWindows = [Environment]::OSVersion.Platform -eq 'Win32NT'
$Shell = (Get-Process -Id $PID).Path
# Installed as a dotnet tool, PowerShell is a library that dotnet runs.
$ShellArguments = @(if ([IO.Path]::GetFileNameWithoutExtension($Shell) -eq 'dotnet') { Join-Path $PSHOME 'pwsh.dll' }) + '-NoLogo', '-NoProfile'
$Suffix = if ($OnWindows) { '.exe' } else { '' }
$StandIn = Join-Path $env:NUMAIO_TEST_BIN "NumaIo.StandIn$Suffix"
$OneFile = '{ "name": "one-file", "targets": { "scratchFiles": 1, "size": "1MiB" }, "workloads": [ { "threads": 1 } ], "warmup": 0, "duration": 1, "repeats": 1 }'

function Enter-Lab {
    # Not under the temporary folder, which may be in RAM, where NumaIo refuses to measure.
    $folder = [IO.Path]::Combine($Root, 'artifacts', 'tmp', "ps-$([guid]::NewGuid().ToString('N').Substring(0, 8))")
    $null = [IO.Directory]::CreateDirectory($folder)
    $variables = @{
        NUMAIO_EXE = if ($env:NUMAIO_EXE) { $env:NUMAIO_EXE } else { Join-Path $env:NUMAIO_TEST_BIN "numaio$Suffix" }
        NUMAIO_FIO = $StandIn; NUMAIO_DISKSPD = $StandIn; NUMAIO_STATE_DIR = Join-Path $folder 'state'
        STANDIN_LOG = Join-Path $folder 'launches.log'; STANDIN_FAST = '1'
        # No test may restart this machine, even if a confirmation fails to stop it.
        NUMAIO_RESTART_HOOK = Join-Path $folder 'no-such-program'
    }
    $lab = @{ Folder = $folder; Saved = Set-Environment $variables }
    Import-Module $Manifest -Force -Global
    Push-Location -LiteralPath $folder
    $null = Write-Text 'one-file.json' $OneFile
    $lab
}

function Exit-Lab {
    param([hashtable] $Lab)

    Pop-Location
    $null = Set-Environment $Lab.Saved
    Remove-Item -LiteralPath $Lab.Folder -Recurse -Force -ErrorAction Ignore
}

# Returns the values that it replaced.
function Set-Environment {
    param([hashtable] $Variables)

    $saved = @{}
    foreach ($name in $Variables.Keys) {
        $saved[$name] = [Environment]::GetEnvironmentVariable($name)
        if ($Variables[$name]) { Set-Item "env:$name" $Variables[$name] } else { Remove-Item "env:$name" -ErrorAction Ignore }
    }
    $saved
}

function Use-Environment {
    param([hashtable] $Variables, [scriptblock] $Action)

    $replaced = Set-Environment $Variables
    try { & $Action } finally { $null = Set-Environment $replaced }
}

function Write-Text {
    param([string] $Name, [string] $Text)

    $path = [IO.Path]::Combine($PWD.ProviderPath, $Name)
    $null = [IO.Directory]::CreateDirectory([IO.Path]::GetDirectoryName($path))
    [IO.File]::WriteAllText($path, $Text)
    $path
}

# One entry for each engine process started, with its pid and arguments.
function Get-Launch {
    param([string] $Log = $env:STANDIN_LOG)

    Get-Content -LiteralPath $Log -ErrorAction Ignore | Where-Object { $_.EndsWith('}') } | ForEach-Object { ConvertFrom-Json $_ }
}

function Wait-Until {
    param([string] $What, [scriptblock] $Condition, [int] $Seconds = 180)

    for ($clock = [Diagnostics.Stopwatch]::StartNew(); -not (& $Condition); Start-Sleep -Milliseconds 100) {
        if ($clock.Elapsed.TotalSeconds -gt $Seconds) {
            throw "Gave up waiting until $What."
        }
    }
}

# Runs a script in a session of its own, with no user interface. Stopping it is what Ctrl-C does.
function Start-Script {
    param([scriptblock] $Script, [object[]] $Arguments)

    $session = [powershell]::Create()
    $null = $session.AddScript('Import-Module $args[0]; Set-Location -LiteralPath $args[1]').AddArgument($Manifest).AddArgument($PWD.ProviderPath).Invoke()
    $session.Commands.Clear()
    $null = $session.AddScript($Script.ToString())
    $Arguments | ForEach-Object { $null = $session.AddArgument($_) }
    @{ Session = $session; Pending = $session.BeginInvoke() }
}

function Receive-Script {
    param([hashtable] $Started)

    Wait-Until 'the script has ended' { $Started.Pending.IsCompleted } 300
    $Started.Session.EndInvoke($Started.Pending)
}

# A made-up EPYC at NPS1, whatever this host is. Its two drives are files in the lab, which the stand-in never opens.
function Write-Machine {
    param([string] $Firmware = 'A')

    $machine = @{
        synthetic = $true
        host = @{ name = 'lab'; os = $(if ($OnWindows) { 'windows' } else { 'linux' }); cpuModel = 'AMD EPYC (synthetic)' }
        cpus = @(0..7 | ForEach-Object { @{ group = 0; index = $_; core = $_; l3 = $_ % 4; node = 0; package = 0 } })
        drives = @('S1', 'S2' | ForEach-Object { @{ serial = $_; path = Write-Text "$_.img" ''; bus = 'nvme'; node = 0; firmware = $Firmware; capacityBytes = 1GB } })
    }
    Write-Text 'machine.json' (ConvertTo-Json $machine -Depth 9)
}

function Get-FreePort {
    $listener = [Net.Sockets.TcpListener]::new([Net.IPAddress]::Loopback, 0)
    $listener.Start()
    $listener.LocalEndpoint.Port
    $listener.Stop()
}
