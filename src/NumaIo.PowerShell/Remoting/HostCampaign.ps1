# One server's part of a campaign, on a thread of its own. Every step can be done again after a lost connection.

# The start-up task of an unattended campaign waits a minute, and a server can take a while to go down.
$RestartGrace = [timespan]::FromMinutes(10)
$MostResumes = 3

function Invoke-HostCampaign {
    param([hashtable] $Server)

    $folder = Join-RemotePath $Server $Server.Place, 'results'
    if ($Server.Cancelled) {
        if ($Server.Tool) {
            Stop-HostCampaign $Server
        }
        return
    }
    if (-not $Server.Started) {
        $activity = Invoke-OnServer $Server 'Get-CampaignActivity' @{ Folder = $folder }
        if (-not $activity.Exists -and (Test-ResultsFolder $Server.Folder)) {
            Write-Warning "Nothing was measured: $($Server.Folder) holds results that are not on the server. To measure again, give -OutputPath a new folder."
            return
        }
        Start-HostCampaign $Server $folder $activity.Running
    }
    if ($Server.Settings['Detach']) {
        return Invoke-RemoteTool $Server 'results', $folder
    }
    Wait-HostCampaign $Server $folder
    $Server.Status = 'Bringing the results back'
    Receive-Record $Server $folder
}

function Start-HostCampaign {
    param([hashtable] $Server, [string] $Folder, [bool] $Running)

    $Server.Status = 'Copying NumaIo'
    $Server.Tool = Send-Program $Server (Get-ToolPayload $Server.Facts.Runtime)
    if ($Running) {
        Write-Warning 'The campaign is already running there, and goes on with the settings that it was started with.'
    }
    else {
        $arguments = @(Send-Campaign $Server $Folder)
        Assert-NotCancelled $Server
        $Server.Status = 'Starting'
        try {
            $null = Invoke-RemoteTool $Server $arguments (Get-BmcEnvironment $Server.Settings)
        }
        catch {
            # A campaign that cannot be resumed still has its finished runs.
            $refusal = $_
            if ((Get-FailureId $refusal) -notin 'connection-lost', 'interrupted' -and (Invoke-OnServer $Server 'Get-CampaignActivity' @{ Folder = $Folder }).Exists) {
                Receive-Record $Server $Folder
                Write-Warning "The campaign cannot go on. What it has measured so far is in $($Server.Folder)."
            }
            throw $refusal
        }
    }
    $Server.Started = $true
    $Server.StartBoot = $Server.Facts.Boot
}

# Sends what the campaign needs, and returns the arguments that start it.
function Send-Campaign {
    param([hashtable] $Server, [string] $Folder)

    $settings = $Server.Settings.Clone()
    $engine = Get-EnginePayload $Server.Facts.Runtime $settings['EnginePath']
    if ($engine) {
        $settings.EnginePath = Send-Program $Server $engine
    }
    if ($settings['Spec']) {
        $settings.Spec = @($settings.Spec | ForEach-Object {
                if ([IO.File]::Exists($_)) { Send-Program $Server (New-Payload ([IO.Path]::GetDirectoryName($_)) $_) } else { $_ }
            })
    }
    $campaign = if ($Server.CampaignFiles) { Send-Payload $Server $Server.CampaignFiles "$($Server.Place)/input" } else { $settings['Campaign'] }
    @('run'; if ($campaign) { $campaign }; '--out', $Folder, '--detach', '--progress', 'json'; ConvertTo-Option $settings)
}

function Wait-HostCampaign {
    param([hashtable] $Server, [string] $Folder)

    $Server.Status = 'Running'
    $idle = [Diagnostics.Stopwatch]::StartNew()
    for ($pause = 0.5; ; $pause = [Math]::Min(10.0, $pause * 1.2)) {
        $activity = Invoke-OnServer $Server 'Get-CampaignActivity' @{ Folder = $Folder } -TimeoutSeconds 60
        $Server.Progress = if ($activity.Running -and $activity.Progress) { ConvertFrom-Json $activity.Progress }
        if ($activity.Running) {
            $Server.StartBoot = $Server.Facts.Boot
            $Server.Drops = 0
            $idle.Restart()
        }
        else {
            $state = (Invoke-RemoteTool $Server 'results', $Folder).State
            $restarted = $Server.StartBoot -ne $Server.Facts.Boot
            $next = Get-NextStep $state $restarted ([bool] $Server.Settings['Reboot']) $idle.Elapsed $Server.Resumes
            if ($next -eq 'collect') {
                return
            }
            if ($next -eq 'resume') {
                Write-Warning 'The server restarted, so the campaign is being resumed.'
                $Server.Resumes++
                Start-HostCampaign $Server $Folder
            }
        }
        Wait-Unless { $Server.Cancelled } $pause
        Assert-NotCancelled $Server
    }
}

# What to do when no numaio holds the folder. A campaign that somebody stopped, or that failed, is never started again unasked.
function Get-NextStep {
    param([string] $State, [bool] $Restarted, [bool] $Unattended, [timespan] $Idle, [int] $Resumes)

    if ($State -eq 'complete') {
        'collect'
    }
    elseif ($State -eq 'running' -or ($Unattended -and ($Restarted -or $State -eq 'paused') -and $Idle -lt $RestartGrace)) {
        'wait'
    }
    elseif ($State -eq 'interrupted' -and $Restarted -and -not $Unattended -and $Resumes -lt $MostResumes) {
        'resume'
    }
    else {
        'collect'
    }
}

function Stop-HostCampaign {
    param([hashtable] $Server)

    $folder = Join-RemotePath $Server $Server.Place, 'results'
    if (-not (Invoke-OnServer $Server 'Get-CampaignActivity' @{ Folder = $folder }).Exists) {
        throw (New-Failure 'not-started' "There is no campaign in $folder. Name the server, account and -RemotePath as when it was started.")
    }
    if (-not $Server.Tool) {
        $Server.Tool = Send-Program $Server (Get-ToolPayload $Server.Facts.Runtime)
    }
    Invoke-RemoteTool $Server @('stop', $folder; if ($Server.Settings['Abandon']) { '--abandon' })
}
