function Invoke-FleetCampaign {
    param([Management.Automation.PSCmdlet] $Cmdlet, [hashtable] $Settings, [string] $Folder)

    if (Test-ResultsFolder $Folder) {
        throw (New-Failure 'folder-taken' "$Folder holds the results of one server. Give -OutputPath a new folder, or the one above it to resume a fleet." $Folder)
    }
    if ([IO.File]::Exists($Folder)) {
        throw (New-Failure 'folder-taken' "$Folder is a file. Give -OutputPath a new or empty folder." $Folder)
    }
    if ($Settings['EnginePath']) {
        $Settings.EnginePath = Resolve-FullPath $Settings.EnginePath
    }
    $files = if ($Settings['Campaign'] -match '[\\/]') { Get-CampaignPayload $Settings.Campaign }
    $servers = @(Get-Server $Settings)
    foreach ($server in $servers) {
        $server.Settings = Merge-HostSetting $Settings $server.Name
        $server.CampaignFiles = $files
        $server.Folder = [IO.Path]::Combine($Folder, $server.Name)
    }
    foreach ($shared in @($servers | ForEach-Object { $_.Settings['Bmc'] } | Where-Object { $_ } | Group-Object | Where-Object Count -gt 1)) {
        throw (New-Failure 'bad-arguments' "$($shared.Name) is the BMC of one server, not of $($shared.Count). Give each its own with -PerHost." $shared.Name)
    }

    # A random name, so that a new folder here never picks up old results there.
    $marker = [IO.Path]::Combine($Folder, $FleetMarker)
    $newId = if (-not [IO.File]::Exists($marker)) { [datetime]::UtcNow.ToString('yyyyMMdd-', [cultureinfo]::InvariantCulture) + [guid]::NewGuid().ToString('N').Substring(0, 8) }
    Set-RemotePlace $servers $Folder $newId
    if ($WhatIfPreference) {
        return Show-FleetDryRun $Cmdlet $servers
    }
    $servers = @($servers | Where-Object { Confirm-Campaign $Cmdlet $_.Settings $_.Name })
    if (-not $servers) {
        return
    }
    if ($newId) {
        $null = [IO.Directory]::CreateDirectory($Folder)
        [IO.File]::WriteAllText($marker, $newId)
    }
    Invoke-OnEachServer $servers 'Invoke-HostCampaign'
    $servers | ForEach-Object { Get-HostResult $_ }
}

function Stop-FleetCampaign {
    param([Management.Automation.PSCmdlet] $Cmdlet, [hashtable] $Settings, [string] $Folder, [string] $Action)

    $servers = @(Get-Server $Settings)
    Set-RemotePlace $servers $Folder
    $servers = @($servers | Where-Object { Confirm-Action $Cmdlet $_.Name $Action -Harmless:(-not $Settings['Abandon']) })
    $servers | ForEach-Object { $_.Settings = $Settings }
    Invoke-OnEachServer $servers 'Stop-HostCampaign'
    foreach ($server in $servers) {
        if ($server.Failure) {
            New-HostFailure $server
        }
        else {
            Add-TypeName ($server.Outcome | Add-Member ComputerName $server.Name -PassThru) 'Stop'
        }
    }
}

function Set-RemotePlace {
    param([hashtable[]] $Servers, [string] $Folder, [string] $NewId)

    $marker = [IO.Path]::Combine($Folder, $FleetMarker)
    $id = if ([IO.File]::Exists($marker)) { [IO.File]::ReadAllText($marker).Trim() } else { $NewId }
    if ("$id" -notmatch '^[\w-]+$') {
        throw (New-Failure 'not-started' "$marker is missing or damaged. Give the -OutputPath that started the campaign on those servers." $Folder)
    }
    foreach ($server in $Servers) {
        $server.Place = "campaigns/$id-$($server.Name)"
    }
}

# A server that failed has a result too, so that a script which tests State cannot overlook it.
function Get-HostResult {
    param([hashtable] $Server)

    try {
        if ($Server.Outcome) {
            $result = ConvertTo-Result $Server.Outcome
            $result.Folder = $result.Report = $null
        }
        elseif (-not $Server.Failure) {
            $result = ConvertTo-Result (Invoke-Tool 'results', $Server.Folder)
            Write-ResultWarning $result "$($Server.Name): "
        }
    }
    catch {
        $Server.Failure = $_
    }
    if ($Server.Failure) {
        New-HostFailure $Server
        $result = [pscustomobject]@{
            PSTypeName = 'NumaIo.Result'; State = 'failed'; Note = $Server.Failure.Exception.Message
            Campaign = $null; Host = $null; Folder = $null; Report = $null; Summary = $null; Verdict = $null
            Points = @(); Findings = @(); FailedRuns = @()
        }
    }
    Add-TypeName ($result | Add-Member ComputerName $Server.Name -PassThru) 'HostResult'
}

function New-HostFailure {
    param([hashtable] $Server)

    New-Failure (Get-FailureId $Server.Failure) "$($Server.Name): $($Server.Failure.Exception.Message)" $Server.Name
}
