function Invoke-NumaIoCampaign {
    <#
    .SYNOPSIS
    Measures a campaign on this server or on many, and writes its report. The same command resumes it.
    .DESCRIPTION
    A paused campaign, a failed run and a failed verdict are not errors: test the State, FailedRuns and Verdict of the result.
    Ctrl-C stops the engines, on every server, and keeps the runs that have finished.

    Only DestroyDataOn and Reboot ask for confirmation. Without them no drive is written and no BIOS setting is changed.
    WhatIf makes the checks of a real run, fails as that would, and shows the plan and what would be written. It changes nothing.
    For other servers it connects to each, and removes again what it had to copy there.

    With Session, ComputerName or HostName the servers run side by side, detached from the connection, and each gets a subfolder of
    OutputPath. A server that fails gives an error and a result whose State is failed, after the others have finished. See about_NumaIo.
    .PARAMETER Campaign
    A campaign file, which may be piped in, or the name of a built-in campaign. Leave it out to go on with the one in OutputPath.
    .PARAMETER OutputPath
    The results folder: a new one, or one to resume.
    .PARAMETER Drive
    Drives or serial numbers, in place of the campaign's targets. An empty list or pipeline is an error.
    .PARAMETER Model
    Uses the free NVMe drives whose model contains this text, in place of the campaign's targets.
    .PARAMETER DriveCount
    The numbers of drives to run together. They are added to those that OutputPath already has.
    .PARAMETER Threads
    Threads per drive, for every workload.
    .PARAMETER QueueDepth
    Outstanding I/Os per thread, for every workload.
    .PARAMETER Warmup
    Load before each measurement: seconds, text such as 30s, or a TimeSpan.
    .PARAMETER Duration
    The measured time of each run.
    .PARAMETER Repeats
    Runs of each point. A finished OutputPath gets those that it lacks.
    .PARAMETER NumaProfile
    The NUMA profiles to sweep.
    .PARAMETER CurrentNumaProfile
    The NUMA profile that the server is in, where its topology cannot tell.
    .PARAMETER NoPrecondition
    Measures the drives as they are found. Only reads can then be judged.
    .PARAMETER Spec
    Drive specs to judge the drives by: files or built-in names.
    .PARAMETER Machine
    A machine file to use in place of discovery, on the server that runs the campaign.
    .PARAMETER EnginePath
    DiskSpd or fio on this computer. It is copied to the servers.
    .PARAMETER ScratchPath
    The folder for scratch files, on the server that runs the campaign.
    .PARAMETER RetryFailed
    Measures failed runs again.
    .PARAMETER Purge
    Trims each whole drive before preconditioning. It needs DestroyDataOn, and is not a format or a sanitize.
    .PARAMETER Trace
    Adds a short traced run of each point, which gives its KernelTime by module. It can be added to a finished folder.
    .PARAMETER KeepTrace
    As Trace, and keeps each raw trace for WPA or perf. Those hold user and file names.
    .PARAMETER Detach
    Returns as soon as the campaign has started. It goes on after a logoff.
    .PARAMETER DestroyDataOn
    Drives or serial numbers that the campaign may write to, which destroys all that they hold.
    .PARAMETER AllowCommands
    Allows the campaign's applications to be started.
    .PARAMETER Bmc
    The address of the BMC, such as https://idrac-01.
    .PARAMETER BmcCredential
    The account on the BMC. The password never appears on a command line. The default is NUMAIO_BMC_USER and NUMAIO_BMC_PASSWORD.
    .PARAMETER BmcThumbprint
    The SHA-256 thumbprint of a self-signed certificate. The error that refuses one gives it.
    .PARAMETER Reboot
    Changes the BIOS through the BMC and restarts the server for each NUMA profile, then restores the BIOS.
    .PARAMETER Session
    Servers, as WinRM or SSH sessions. A session that breaks is opened again with the same settings.
    .PARAMETER ComputerName
    Servers to reach over WinRM.
    .PARAMETER Credential
    The account for WinRM.
    .PARAMETER UseSSL
    Uses WinRM over HTTPS.
    .PARAMETER HostName
    Servers to reach over SSH, which needs PowerShell 7 and a key.
    .PARAMETER UserName
    The account for SSH.
    .PARAMETER KeyFilePath
    The private key for SSH.
    .PARAMETER Port
    The port of WinRM or SSH.
    .PARAMETER PerHost
    What differs between servers, by the name of each one's subfolder: @{ 'lab-01' = @{ Drive = 'S1', 'S2' } }. Every server needs an entry.
    The keys are Drive, DriveCount, DestroyDataOn, CurrentNumaProfile, Machine, ScratchPath, Bmc, BmcCredential and BmcThumbprint.
    .PARAMETER RemotePath
    The folder on each server for NumaIo and its results. The default is NumaIo in the account's local application data.
    .PARAMETER ReconnectMinutes
    How long to wait for a server that has dropped out or is restarting.
    .PARAMETER Investigate
    After the campaign, tests each suspected limit by experiment, as Invoke-NumaIoInvestigation does.
    .PARAMETER Budget
    The most time for those experiments. The default is 10 minutes.
    .PARAMETER Engine
    The engine, in place of the campaign's. The default is DiskSpd on Windows and fio on Linux.
    .EXAMPLE
    Invoke-NumaIoCampaign quick -OutputPath .\check

    Checks in under a minute, on two scratch files, that NumaIo works here.
    .EXAMPLE
    Get-NumaIoDrive | Where-Object Node -eq 0 | Invoke-NumaIoCampaign drive-scaling -OutputPath .\run1 | Export-NumaIoReport

    Measures how the drives of node 0 scale. It only reads.
    .EXAMPLE
    Invoke-NumaIoCampaign drive-scaling -ComputerName lab-01, lab-02 -OutputPath .\fleet | Export-NumaIoReport

    Measures two servers at once, and writes one report that names the outliers.
    .EXAMPLE
    Invoke-NumaIoCampaign quick -OutputPath .\why -Threads 1 -QueueDepth 4, 16 -Investigate -Budget 5m -Trace -KeepTrace -WhatIf

    Checks that a traced run with experiments could start here, and shows its plan.
    #>
    [CmdletBinding(SupportsShouldProcess, ConfirmImpact = 'High', DefaultParameterSetName = 'Local')]
    [OutputType('NumaIo.Result')]
    param(
        [Parameter(Position = 0, ValueFromPipelineByPropertyName)] [Alias('FullName')] [ValidateNotNullOrEmpty()] [psobject] $Campaign,
        [Parameter(Mandatory, Position = 1)] [psobject] $OutputPath,
        [Parameter(ValueFromPipeline)] [Alias('Serial')] [psobject[]] $Drive,
        [ValidateNotNullOrEmpty()] [string] $Model,
        [ValidateNotNullOrEmpty()] [int[]] $DriveCount,
        [ValidateNotNullOrEmpty()] [int[]] $Threads,
        [ValidateNotNullOrEmpty()] [int[]] $QueueDepth,
        [ValidateNotNullOrEmpty()] [string] $Warmup,
        [ValidateNotNullOrEmpty()] [string] $Duration,
        [int] $Repeats,
        [Alias('NumaProfiles')] [ValidateNotNullOrEmpty()] [string[]] $NumaProfile,
        [ValidateNotNullOrEmpty()] [string] $CurrentNumaProfile,
        [ValidateNotNullOrEmpty()] [psobject[]] $Spec,
        [switch] $NoPrecondition,
        [ValidateNotNullOrEmpty()] [psobject] $Machine,
        [ValidateNotNullOrEmpty()] [psobject] $EnginePath,
        [ValidateNotNullOrEmpty()] [psobject] $ScratchPath,
        [switch] $RetryFailed,
        [switch] $Purge,
        [switch] $Trace,
        [switch] $KeepTrace,
        [switch] $Detach,
        [psobject[]] $DestroyDataOn,
        [switch] $AllowCommands,
        [ValidateNotNullOrEmpty()] [string] $Bmc,
        [ValidateNotNull()] [pscredential] [Management.Automation.Credential()] $BmcCredential,
        [ValidateNotNullOrEmpty()] [string] $BmcThumbprint,
        [switch] $Reboot,
        [Parameter(Mandatory, ParameterSetName = 'Session')] [Management.Automation.Runspaces.PSSession[]] $Session,
        [Parameter(Mandatory, ParameterSetName = 'WinRM')] [string[]] $ComputerName,
        [Parameter(ParameterSetName = 'WinRM')] [pscredential] [Management.Automation.Credential()] $Credential,
        [Parameter(ParameterSetName = 'WinRM')] [switch] $UseSSL,
        [Parameter(Mandatory, ParameterSetName = 'SSH')] [string[]] $HostName,
        [Parameter(ParameterSetName = 'SSH')] [string] $UserName,
        [Parameter(ParameterSetName = 'SSH')] [string] $KeyFilePath,
        [Parameter(ParameterSetName = 'WinRM')] [Parameter(ParameterSetName = 'SSH')] [ValidateRange(1, 65535)] [int] $Port,
        [ValidateNotNull()] [hashtable] $PerHost,
        [ValidateNotNullOrEmpty()] [string] $RemotePath,
        [ValidateRange(0.0, 10080.0)] [double] $ReconnectMinutes = 30,
        [switch] $Investigate,
        [ValidateNotNullOrEmpty()] [string] $Budget,
        [ValidateSet('diskspd', 'fio')] [string] $Engine
    )

    begin { $named, $piped = (@{} + $PSBoundParameters), @() }
    process { if ($MyInvocation.ExpectingInput) { $piped += $_ } }
    end {
        Invoke-Body $PSCmdlet {
            $settings = Get-RunSetting $PSCmdlet $named $piped
            $folder = Resolve-FullPath $OutputPath
            if ($PSCmdlet.ParameterSetName -ne 'Local') {
                $settings.ReconnectMinutes = $ReconnectMinutes
                return Invoke-FleetCampaign $PSCmdlet $settings $folder
            }
            if ($PerHost -or $RemotePath) {
                throw (New-Failure 'bad-arguments' '-PerHost and -RemotePath are for other servers. Name them with -Session, -ComputerName or -HostName.')
            }

            $arguments = @('run'; if ($settings['Campaign']) { $settings.Campaign }; '--out', $folder, '--progress', 'json'; if ($Detach) { '--detach' })
            $arguments += @(ConvertTo-Option (Resolve-LocalSetting $settings))
            $dryRun = if ($WhatIfPreference) { Invoke-Tool ($arguments + '--dry-run') -Environment (Get-BmcEnvironment $settings) }
            if (-not (Confirm-Campaign $PSCmdlet $settings ([Environment]::MachineName))) {
                if ($dryRun) { Show-DryRun $dryRun }
                return
            }
            $result = ConvertTo-Result (Invoke-Tool $arguments -Environment (Get-BmcEnvironment $settings) -RunFolder $folder)
            Write-ResultWarning $result
            $result
        }
    }
}
