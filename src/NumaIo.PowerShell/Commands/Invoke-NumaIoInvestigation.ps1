function Invoke-NumaIoInvestigation {
    <#
    .SYNOPSIS
    Tests each suspected limit of a results folder by experiment, on this server. The same command resumes it.
    .DESCRIPTION
    Each finding of the result has a Status (suspected, confirmed or refuted) and its Experiments. A new folder first gets a short
    sweep of every free drive, which only reads. The campaign's own points and verdicts stay as they are.

    For an imported folder, or one from another server, nothing is measured: the result's Planned holds a campaign to run there.

    WhatIf makes the checks of a real run, fails as that would, and shows the plan and what would be written. It changes nothing.
    .PARAMETER Path
    Results folders or results, or a new folder.
    .PARAMETER Budget
    The most time for all of the folder's experiments: seconds, text such as 20m, or a TimeSpan. The default is 10 minutes.
    .PARAMETER DryRun
    Returns the experiments and their time, and runs none.
    .PARAMETER Drive
    For a new folder, the drives or serial numbers to sweep.
    .PARAMETER CurrentNumaProfile
    The NUMA profile that the server is in, where its topology cannot tell.
    .PARAMETER Machine
    The machine file that the campaign was run with.
    .PARAMETER EnginePath
    DiskSpd or fio.
    .PARAMETER ScratchPath
    The folder for scratch files.
    .PARAMETER DestroyDataOn
    For a campaign that writes, the drives or serial numbers that it was allowed to write to.
    .PARAMETER Model
    For a new folder, sweeps the free NVMe drives whose model contains this text.
    .PARAMETER DriveCount
    The numbers of drives to run together. They are added to those that the folder has.
    .PARAMETER Threads
    For a new folder, the threads per drive.
    .PARAMETER QueueDepth
    For a new folder, the outstanding I/Os per thread.
    .PARAMETER Warmup
    For a new folder, the load before each measurement: seconds, text such as 30s, or a TimeSpan.
    .PARAMETER Duration
    For a new folder, the measured time of each run.
    .PARAMETER Repeats
    Runs of each point. A finished folder gets those that it lacks.
    .PARAMETER NumaProfile
    For a new folder, the NUMA profiles to sweep.
    .PARAMETER Spec
    For a new folder, drive specs to judge the drives by: files or built-in names.
    .PARAMETER NoPrecondition
    Measures the drives as they are found.
    .PARAMETER Purge
    For a campaign that preconditions, trims each whole drive first.
    .PARAMETER AllowCommands
    Allows an unfinished campaign's applications to be started.
    .PARAMETER Trace
    Adds a short traced run of each point, which gives its KernelTime by module.
    .PARAMETER KeepTrace
    As Trace, and keeps each raw trace. Those hold user and file names.
    .PARAMETER Engine
    The engine, in place of the campaign's. The default is DiskSpd on Windows and fio on Linux.
    .EXAMPLE
    (Invoke-NumaIoInvestigation .\slow-server).Findings | Where-Object Status -eq confirmed

    Sweeps the free drives, tests what the sweep suspects, and lists the confirmed limits.
    .EXAMPLE
    Invoke-NumaIoInvestigation .\before -DryRun

    Lists the experiments that a finished campaign calls for.
    .EXAMPLE
    Invoke-NumaIoInvestigation .\two-drives -DriveCount 1, 2 -Threads 2 -Duration 20s -Budget 30m -WhatIf

    Checks that a longer sweep and its experiments could start here, and shows the sweep.
    #>
    [CmdletBinding(SupportsShouldProcess, ConfirmImpact = 'High')]
    [OutputType('NumaIo.Result', 'NumaIo.PlannedExperiment')]
    param(
        [Parameter(Mandatory, Position = 0, ValueFromPipeline)] [Alias('LiteralPath')] [psobject[]] $Path,
        [ValidateNotNullOrEmpty()] [string] $Budget,
        [switch] $DryRun,
        [Alias('Serial')] [psobject[]] $Drive,
        [ValidateNotNullOrEmpty()] [string] $CurrentNumaProfile,
        [ValidateNotNullOrEmpty()] [psobject] $Machine,
        [ValidateNotNullOrEmpty()] [psobject] $EnginePath,
        [ValidateNotNullOrEmpty()] [psobject] $ScratchPath,
        [psobject[]] $DestroyDataOn,
        [ValidateNotNullOrEmpty()] [string] $Model,
        [ValidateNotNullOrEmpty()] [int[]] $DriveCount,
        [ValidateNotNullOrEmpty()] [int[]] $Threads,
        [ValidateNotNullOrEmpty()] [int[]] $QueueDepth,
        [ValidateNotNullOrEmpty()] [string] $Warmup,
        [ValidateNotNullOrEmpty()] [string] $Duration,
        [int] $Repeats,
        [Alias('NumaProfiles')] [ValidateNotNullOrEmpty()] [string[]] $NumaProfile,
        [ValidateNotNullOrEmpty()] [psobject[]] $Spec,
        [switch] $NoPrecondition,
        [switch] $Purge,
        [switch] $AllowCommands,
        [switch] $Trace,
        [switch] $KeepTrace,
        [ValidateSet('diskspd', 'fio')] [string] $Engine
    )

    process {
        $settings = @{} + $PSBoundParameters
        foreach ($item in $Path) {
            Invoke-Body $PSCmdlet {
                foreach ($name in @('Drive', 'DestroyDataOn' | Where-Object { $settings.ContainsKey($_) })) {
                    $settings[$name] = @(ConvertTo-Serial $settings[$name])
                }
                if ($Spec) { $settings.Spec = @($Spec | ForEach-Object { Resolve-FileOrName $_ }) }
                $folder = Resolve-ResultsFolder $item -AsIs
                if (-not $folder) { return }
                $arguments = @('investigate', $folder, '--progress', 'json') + @(ConvertTo-Option (Resolve-LocalSetting $settings))
                $planned = if ($DryRun -or $WhatIfPreference) { (Invoke-Tool ($arguments + '--dry-run')).Planned }
                if (Get-Value $planned 'Refusal') {
                    $refusal = New-Failure $planned.Refusal.Id ($planned.Refusal.Message + (Get-ParameterHint $planned.Refusal.Message))
                    if (-not $DryRun) { throw $refusal }
                    Write-Warning "Without -DryRun, this would be refused. $refusal"
                }
                if ($DryRun) {
                    if (-not $planned.Experiments) { Write-Warning $planned.Note }
                    return Add-TypeName $planned.Experiments 'PlannedExperiment'
                }
                $action = "Investigate $folder"
                if ($DestroyDataOn) { $action += " and DESTROY ALL DATA on $($settings.DestroyDataOn -join ', ')" }
                if (-not (Confirm-Action $PSCmdlet ([Environment]::MachineName) $action -Harmless:(-not $DestroyDataOn))) {
                    if ($planned) { Show-Forecast $planned }
                    return
                }
                $result = ConvertTo-Result (Invoke-Tool $arguments -RunFolder $folder)
                Write-ResultWarning $result
                if (Get-Value $result 'Planned') { Write-Warning $result.Planned.Note }
                $result
            }
        }
    }
}
