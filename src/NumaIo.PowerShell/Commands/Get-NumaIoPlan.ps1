function Get-NumaIoPlan {
    <#
    .SYNOPSIS
    Checks a campaign and gets its points, pinning, engine commands and time, without any I/O to its targets.
    .PARAMETER Campaign
    A campaign file, which may be piped in, or the name of a built-in campaign.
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
    .PARAMETER OutputPath
    The results folder that the run would get, where scratch files go. Nothing is written.
    .PARAMETER Engine
    The engine, in place of the campaign's. The default is DiskSpd on Windows and fio on Linux. Either can be planned anywhere.
    .PARAMETER EnginePath
    The DiskSpd or fio to name in the commands.
    .PARAMETER AllowCommands
    Plans as if the campaign's applications were allowed to start.
    .PARAMETER KeepTrace
    As Trace.
    .EXAMPLE
    (Get-NumaIoPlan drive-scaling -Machine epyc-7702p-nps4 -DriveCount 1, 8).Points.Drives

    Shows which CPUs each drive would get on a built-in machine.
    .EXAMPLE
    Get-NumaIoPlan four-corners -Machine epyc-7702p-nps4 -Model Synthetic -Threads 2 -QueueDepth 16 -Purge -Trace

    Plans the four corners for one model of drive, with a trim first and a traced run of each point.
    .EXAMPLE
    Get-NumaIoPlan qualify -Machine epyc-7702p-nps4 -Spec micron-7300-pro-1920 -NoPrecondition

    Plans to judge the drives by their data sheet, as they are found.
    #>
    [CmdletBinding()]
    [OutputType('NumaIo.Plan')]
    param(
        [Parameter(Mandatory, Position = 0, ValueFromPipelineByPropertyName)] [Alias('FullName')] [psobject] $Campaign,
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
        [ValidateNotNullOrEmpty()] [psobject] $ScratchPath,
        [switch] $Purge,
        [switch] $Trace,
        [psobject[]] $DestroyDataOn,
        [ValidateNotNullOrEmpty()] [psobject] $OutputPath,
        [ValidateSet('diskspd', 'fio')] [string] $Engine,
        [ValidateNotNullOrEmpty()] [psobject] $EnginePath,
        [switch] $AllowCommands,
        [switch] $KeepTrace
    )

    begin { $named, $piped = (@{} + $PSBoundParameters), @() }
    process { if ($MyInvocation.ExpectingInput) { $piped += $_ } }
    end {
        $settings = Invoke-Body $PSCmdlet { Resolve-LocalSetting (Get-CampaignSetting $PSCmdlet $named $piped) }
        foreach ($name in @(if ($settings) { $settings.Campaign })) {
            Invoke-Body $PSCmdlet {
                $plan = Invoke-Tool @('plan', $name; ConvertTo-Option $settings; if ($OutputPath) { '--out', (Resolve-FullPath $OutputPath) })
                $null = Add-TypeName $plan.Points 'PlannedPoint' @{ Drives = 'PlannedDrive' }
                Add-TypeName $plan 'Plan'
            }
        }
    }
}
