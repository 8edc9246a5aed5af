function Invoke-NumaIoTuning {
    <#
    .SYNOPSIS
    Searches for the fewest cores and the least queue depth that the drives need. The same command resumes it.
    .DESCRIPTION
    Gives one object for each workload and drive count. Its Best is the cheapest setting that reaches Target, confirmed by fresh runs,
    or null when the search has not ended or found none. The report is in OutputPath.

    Only DestroyDataOn asks for confirmation. Without it no drive is written.
    WhatIf makes the checks of a real run, fails as that would, and shows the plan and what would be written. It changes nothing.
    .PARAMETER Campaign
    A campaign file, which may be piped in, or the name of a built-in campaign. The default is the one in OutputPath, or 4 KiB random reads on every free drive.
    .PARAMETER OutputPath
    The results folder: a new one, or one to resume.
    .PARAMETER Target
    The percentage of the peak that is enough. The default is 95, or 98 with MaxP99.
    .PARAMETER MaxP99
    Finds the most IOPS within this p99 latency, such as 500us or 2ms.
    .PARAMETER Budget
    The most time for all the searches: seconds, text such as 30m, or a TimeSpan.
    .PARAMETER Drive
    Drives or serial numbers, in place of the campaign's targets. An empty list or pipeline is an error.
    .PARAMETER Model
    Uses the free NVMe drives whose model contains this text, in place of the campaign's targets.
    .PARAMETER DriveCount
    The numbers of drives to run together.
    .PARAMETER Threads
    The threads per drive to try. The default is 1 to 16.
    .PARAMETER QueueDepth
    The depths per thread to try. The default is 1 to 256, in powers of two.
    .PARAMETER Warmup
    Load before each measurement: seconds, text such as 30s, or a TimeSpan.
    .PARAMETER Duration
    The measured time of each run.
    .PARAMETER Repeats
    The fresh runs that confirm a winner.
    .PARAMETER CurrentNumaProfile
    The NUMA profile that the server is in, where its topology cannot tell.
    .PARAMETER Machine
    A machine file to use in place of discovery.
    .PARAMETER EnginePath
    DiskSpd or fio.
    .PARAMETER ScratchPath
    The folder for scratch files.
    .PARAMETER RetryFailed
    Goes on with a search that was given up.
    .PARAMETER DestroyDataOn
    Drives or serial numbers that the search may write to, which destroys all that they hold.
    .PARAMETER NumaProfile
    The NUMA profiles to search under.
    .PARAMETER Detach
    Returns a result as soon as the search has started. It goes on after a logoff.
    .PARAMETER Engine
    The engine, in place of the campaign's. The default is DiskSpd on Windows and fio on Linux.
    .EXAMPLE
    Invoke-NumaIoTuning -OutputPath .\tuned -DriveCount 1, 2

    Finds the cores that one drive and two need for 95% of their peak. It only reads.
    .EXAMPLE
    (Get-NumaIoDrive | Where-Object Node -eq 0 | Invoke-NumaIoTuning -OutputPath .\fast -MaxP99 500us -Budget 20m).Best

    Finds the most IOPS that the drives of node 0 give within a p99 latency of 500 microseconds.
    .EXAMPLE
    Invoke-NumaIoTuning quick -OutputPath .\cheap -Target 90 -Threads 1 -QueueDepth 1, 4, 16 -Detach -WhatIf

    Checks that a search for 90% of the peak could start in the background, and shows what it would search.
    #>
    [CmdletBinding(SupportsShouldProcess, ConfirmImpact = 'High')]
    [OutputType('NumaIo.Tuning', 'NumaIo.Result')]
    param(
        [Parameter(Position = 0, ValueFromPipelineByPropertyName)] [Alias('FullName')] [ValidateNotNullOrEmpty()] [psobject] $Campaign,
        [Parameter(Mandatory, Position = 1)] [psobject] $OutputPath,
        [ValidateNotNullOrEmpty()] [string] $Target,
        [ValidateNotNullOrEmpty()] [string] $MaxP99,
        [ValidateNotNullOrEmpty()] [string] $Budget,
        [Parameter(ValueFromPipeline)] [Alias('Serial')] [psobject[]] $Drive,
        [ValidateNotNullOrEmpty()] [string] $Model,
        [ValidateNotNullOrEmpty()] [int[]] $DriveCount,
        [ValidateNotNullOrEmpty()] [int[]] $Threads,
        [ValidateNotNullOrEmpty()] [int[]] $QueueDepth,
        [ValidateNotNullOrEmpty()] [string] $Warmup,
        [ValidateNotNullOrEmpty()] [string] $Duration,
        [int] $Repeats,
        [ValidateNotNullOrEmpty()] [string] $CurrentNumaProfile,
        [ValidateNotNullOrEmpty()] [psobject] $Machine,
        [ValidateNotNullOrEmpty()] [psobject] $EnginePath,
        [ValidateNotNullOrEmpty()] [psobject] $ScratchPath,
        [switch] $RetryFailed,
        [psobject[]] $DestroyDataOn,
        [Alias('NumaProfiles')] [ValidateNotNullOrEmpty()] [string[]] $NumaProfile,
        [switch] $Detach,
        [ValidateSet('diskspd', 'fio')] [string] $Engine
    )

    begin { $named, $piped = (@{} + $PSBoundParameters), @() }
    process { if ($MyInvocation.ExpectingInput) { $piped += $_ } }
    end {
        Invoke-Body $PSCmdlet {
            $settings = Get-RunSetting $PSCmdlet $named $piped
            $folder = Resolve-FullPath $OutputPath
            $arguments = @('tune'; if ($settings['Campaign']) { $settings.Campaign }; '--out', $folder, '--progress', 'json'; if ($Detach) { '--detach' })
            $arguments += @(ConvertTo-Option (Resolve-LocalSetting $settings))
            $dryRun = if ($WhatIfPreference) { Invoke-Tool ($arguments + '--dry-run') }
            $harm = if ($settings['DestroyDataOn']) { " and DESTROY ALL DATA on $($settings.DestroyDataOn -join ', ')" }
            if (-not (Confirm-Action $PSCmdlet ([Environment]::MachineName) "Search for the best settings$harm" -Harmless:(-not $harm))) {
                if ($dryRun) { Show-DryRun $dryRun }
                return
            }

            $result = ConvertTo-Result (Invoke-Tool $arguments -RunFolder $folder)
            Write-ResultWarning $result
            if ($result.State -eq 'running') {
                return $result
            }
            foreach ($search in $result.Tuning) {
                $search.Notes | ForEach-Object { Write-Warning "$($search.Workload), drive count $($search.DriveCount): $_" }
                $search | Add-Member Folder $result.Folder -PassThru
            }
        }
    }
}
