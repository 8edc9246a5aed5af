function Get-NumaIoPlan {
    <#
    .SYNOPSIS
    Checks a campaign and gets its points, pinning, engine commands and time, without any I/O to its targets.
    .PARAMETER Campaign
    A campaign file, or the name of a built-in campaign.
    .PARAMETER Drive
    Drives or serial numbers, in place of the campaign's targets. An empty list or pipeline is an error.
    .PARAMETER Model
    Uses the free NVMe drives whose model contains this text, in place of the campaign's targets.
    .PARAMETER DriveCount
    The numbers of drives to run together.
    .PARAMETER Threads
    Threads per drive, for every workload.
    .PARAMETER QueueDepth
    Outstanding I/Os per thread, for every workload.
    .PARAMETER Warmup
    Load before each measurement: seconds, text such as 30s, or a TimeSpan.
    .PARAMETER Duration
    The measured time of each run.
    .PARAMETER Repeats
    Runs of each point.
    .PARAMETER NumaProfile
    The NUMA profiles to sweep.
    .PARAMETER CurrentNumaProfile
    The NUMA profile that the server is in, where its topology cannot tell.
    .PARAMETER NoPrecondition
    Measures the drives as they are found. Only reads can then be judged.
    .PARAMETER Spec
    Drive specs to judge the drives by: files or built-in names.
    .PARAMETER Machine
    A machine file, hwloc export, doctor bundle or built-in machine to plan for.
    .PARAMETER ScratchPath
    The folder for scratch files.
    .PARAMETER Purge
    Counts in a trim of each whole drive before preconditioning.
    .PARAMETER Trace
    Counts in a short traced run of each point.
    .PARAMETER DestroyDataOn
    The drives that Invoke-NumaIoCampaign would be allowed to overwrite. Nothing is written.
    .EXAMPLE
    (Get-NumaIoPlan drive-scaling -Machine epyc-7702p-nps4 -DriveCount 1, 8).Points.Drives

    Shows which CPUs each drive would get on a built-in machine.
    #>
    [CmdletBinding()]
    [OutputType('NumaIo.Plan')]
    param(
        [Parameter(Mandatory, Position = 0)] [psobject] $Campaign,
        [Parameter(ValueFromPipeline)] [Alias('Serial')] [psobject[]] $Drive,
        [ValidateNotNullOrEmpty()] [string] $Model,
        [ValidateNotNullOrEmpty()] [int[]] $DriveCount,
        [ValidateNotNullOrEmpty()] [int[]] $Threads,
        [ValidateNotNullOrEmpty()] [int[]] $QueueDepth,
        [ValidateNotNullOrEmpty()] [string] $Warmup,
        [ValidateNotNullOrEmpty()] [string] $Duration,
        [int] $Repeats,
        [ValidateNotNullOrEmpty()] [string[]] $NumaProfile,
        [ValidateNotNullOrEmpty()] [string] $CurrentNumaProfile,
        [ValidateNotNullOrEmpty()] [psobject[]] $Spec,
        [switch] $NoPrecondition,
        [ValidateNotNullOrEmpty()] [psobject] $Machine,
        [ValidateNotNullOrEmpty()] [psobject] $ScratchPath,
        [switch] $Purge,
        [switch] $Trace,
        [psobject[]] $DestroyDataOn
    )

    begin { $drives = @() }
    process { $drives += $Drive }
    end {
        Invoke-Body $PSCmdlet {
            $settings = Resolve-LocalSetting (Get-CampaignSetting $PSCmdlet $drives)
            $plan = Invoke-Tool (@('plan', (Resolve-FileOrName $Campaign)) + @(ConvertTo-Option $settings))
            $null = Add-TypeName $plan.Points 'PlannedPoint' @{ Drives = 'PlannedDrive' }
            Add-TypeName $plan 'Plan'
        }
    }
}
