# Sent to a server with each call, together with Folders.ps1 and Process.ps1. Nothing stays loaded there.

function Get-ServerFact {
    param([string] $Root)

    if (-not $Root) {
        $Root = [IO.Path]::Combine([Environment]::GetFolderPath('LocalApplicationData', 'DoNotVerify'), 'NumaIo')
    }
    $facts = @{ Root = $ExecutionContext.SessionState.Path.GetUnresolvedProviderPathFromPSPath($Root).TrimEnd('\', '/') }
    $facts.Existing = $facts.Root
    while ($facts.Existing -and -not [IO.Directory]::Exists($facts.Existing)) {
        $facts.Existing = [IO.Path]::GetDirectoryName($facts.Existing)
    }
    if (Test-Windows) {
        try {
            $boot = [string] (Get-CimInstance Win32_OperatingSystem -ErrorAction Stop).LastBootUpTime.ToUniversalTime()
        }
        catch {
            # In a remote session WMI answers only administrators. This value changes with every orderly restart.
            $boot = [string] [Microsoft.Win32.Registry]::GetValue('HKEY_LOCAL_MACHINE\SYSTEM\CurrentControlSet\Control\Windows', 'ShutdownTime', '')
        }
        $facts + @{ Runtime = 'win-x64'; Separator = '\'; Boot = $boot }
    }
    else {
        $facts + @{ Runtime = 'linux-x64'; Separator = '/'; Boot = [IO.File]::ReadAllText('/proc/sys/kernel/random/boot_id') }
    }
}

# Removes what -WhatIf sent, and the folders that were made for it below Existing.
function Remove-Stage {
    param([string] $Folder, [string] $Existing)

    if ([IO.Directory]::Exists($Folder)) {
        [IO.Directory]::Delete($Folder, $true)
    }
    for ($parent = [IO.Path]::GetDirectoryName($Folder); $parent -and $parent.Length -gt $Existing.Length; $parent = [IO.Path]::GetDirectoryName($parent)) {
        if ([IO.Directory]::Exists($parent) -and -not [IO.Directory]::GetFileSystemEntries($parent)) {
            [IO.Directory]::Delete($parent)
        }
    }
}

# Looks at the lock and one small file. Starting numaio for this would take CPU time from the measurement.
function Get-CampaignActivity {
    param([string] $Folder)

    $activity = @{ Exists = [IO.File]::Exists([IO.Path]::Combine($Folder, 'numaio.json')); Running = $false; Progress = $null }
    $lock = [IO.Path]::Combine($Folder, 'numaio.lock')
    try {
        [IO.File]::Open($lock, 'Open', 'Read', 'Read').Dispose()
    }
    catch [IO.IOException] {
        $activity.Running = [IO.File]::Exists($lock)
    }
    try {
        $reader = [IO.StreamReader]::new([IO.File]::Open([IO.Path]::Combine($Folder, 'progress.json'), 'Open', 'Read', 'ReadWrite, Delete'))
        $activity.Progress = $reader.ReadToEnd()
        $reader.Dispose()
    }
    catch {
        # There is none before the first step, or for a moment while it is replaced.
        $activity.Progress = $null
    }
    $activity
}
