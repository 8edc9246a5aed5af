# One server's part of -WhatIf. The checks are numaio's own, so what the server lacks is sent to a folder that is then removed.

function Test-HostCampaign {
    param([hashtable] $Server)

    if ($Server.Cancelled) {
        return
    }
    $folder = Join-RemotePath $Server $Server.Place, 'results'
    $activity = Invoke-OnServer $Server 'Get-CampaignActivity' @{ Folder = $folder }
    if ($activity.Running) {
        return 'The campaign is already running there, and would be followed.'
    }
    if (-not $activity.Exists -and (Test-ResultsFolder $Server.Folder)) {
        return "Nothing would be measured: $($Server.Folder) holds results that are not on the server."
    }
    if (-not $Server.Stage) {
        $Server.Stage = "what-if-$([guid]::NewGuid().ToString('N').Substring(0, 8))"
        $Server.Existing = $Server.Facts.Existing
    }
    try {
        $Server.Status = 'Checking'
        $Server.Tool = Send-Program $Server (Get-ToolPayload $Server.Facts.Runtime)
        Invoke-RemoteTool $Server @(Send-Campaign $Server $folder; '--dry-run') (Get-BmcEnvironment $Server.Settings)
    }
    finally {
        Invoke-OnServer $Server 'Remove-Stage' @{ Folder = Join-RemotePath $Server $Server.Stage; Existing = $Server.Existing }
    }
}

function Show-FleetDryRun {
    param([Management.Automation.PSCmdlet] $Cmdlet, [hashtable[]] $Servers)

    Invoke-OnEachServer $Servers 'Test-HostCampaign'
    foreach ($server in $Servers) {
        if ($server.Failure) {
            New-HostFailure $server
            continue
        }
        $null = Confirm-Campaign $Cmdlet $server.Settings $server.Name
        if ($server.Outcome -is [string]) { Write-Shown $server.Outcome } else { Show-DryRun $server.Outcome "$($server.Name): " }
    }
}
